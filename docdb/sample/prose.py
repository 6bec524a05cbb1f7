"""Made-up words for generated documents: names, places, sentences and citations."""

from random import Random


def _words(text: str) -> list[str]:
    return text.split()


_NOUNS = _words("""
    model method network signal estimate sample surface channel protein lattice sensor archive
    solver kernel spectrum boundary cluster gradient sequence texture particle enzyme circuit
    market membrane orbit polymer query reactor sediment tissue turbine vector wavelet matrix
    threshold error image graph filter process structure measurement distribution algorithm
""")
_ADJECTIVES = _words("""
    sparse robust linear adaptive thermal random stable hidden optimal discrete coupled noisy
    parallel spatial bounded efficient nonlinear periodic synthetic uniform local empirical
""")
_VERBS = _words("""
    improves predicts reduces describes bounds follows separates controls explains preserves
    requires approximates determines reveals exceeds combines limits supports
""")
_LINKS = _words("of in for with under between from across without on")
_OPENINGS = ["The", "A", "Each", "This", "However, the", "In practice the", "We find that the"]
_FIRST_NAMES = _words(
    "Ada Boris Chen Dara Elif Femi Greta Hiro Ines Jonas Kavya Luis Mira Noor Omar"
)
_SYLLABLES = _words("bar den fel gor hal kin lor mar nov pet ras sol tan vik wes zim")
_FIELDS = _words("Physics Computing Mathematics Biology Chemistry Engineering Statistics Economics")
_COUNTRIES = _words("USA Germany Japan France Canada Italy India Brazil Sweden UK China")
MONTHS = _words("January February March April May June July August September October November")


class Writer:
    """Draws wording from a seeded source."""

    def __init__(self, random: Random) -> None:
        self._random, self._pick = random, random.choice

    def noun(self) -> str:
        return self._pick(_NOUNS)

    def phrase(self) -> str:
        return f"{self._pick(_ADJECTIVES)} {self.noun()}"

    def heading(self, phrases: int = 1) -> str:
        parts = [f"{self._pick(_LINKS)} {self.phrase().title()}s" for _ in range(phrases - 1)]
        return " ".join([self.phrase().title(), *parts])

    def sentence(self) -> str:
        tails = [
            f" {self._pick(_LINKS)} the {self._pick([self.noun, self.phrase])()}"
            for _ in range(self._random.randint(0, 3))
        ]
        if self._random.random() < 0.12:
            number = self._random.randint(1, 9)
            cited = [f" [{number}]", f" ({self.surname()}, {self.year()})", f" in Figure {number}"]
            tails.append(self._pick(cited))
        start = f"{self._pick(_OPENINGS)} {self.phrase()} {self._pick(_VERBS)} the {self.noun()}"
        return start + "".join(tails) + "."

    def sentences(self, least: int, most: int) -> str:
        return " ".join(self.sentence() for _ in range(self._random.randint(least, most)))

    def surname(self) -> str:
        return "".join(self._random.sample(_SYLLABLES, self._random.randint(2, 3))).title()

    def person(self) -> str:
        first = self._pick(_FIRST_NAMES)
        initial = f"{self._pick('ABCDEJKMRS')}."
        return f"{self._pick([first, first, initial, f'{first} {initial}'])} {self.surname()}"

    def town(self) -> str:
        return self.surname() + self._pick(["ton", "burg", "ford", "ville"])

    def street(self) -> str:
        kind = self._pick(["Street", "Road", "Avenue", "Lane"])
        return f"{self._random.randint(1, 240)} {self.surname()} {kind}"

    def company(self) -> str:
        return f"{self.surname()} {self._pick(['Ltd', 'Inc.', '& Sons', 'Trading', 'Systems'])}"

    def institute(self) -> list[str]:
        """The lines of an affiliation."""
        town, field = self.town(), self._pick(_FIELDS)
        unit = self._pick(["Department of", "School of", "Institute for", "Laboratory of"])
        house = self._pick([f"University of {town}", f"{town} University", self.company()])
        place = f"{town} {self._random.randint(10000, 99999)}, {self._pick(_COUNTRIES)}"
        return self._pick([[f"{unit} {field}", house, place], [house, place], [house]])

    def email(self) -> str:
        return f"{self.surname()}@{self.town()}.example".lower()

    def year(self) -> int:
        return self._random.randint(1975, 2024)

    def date(self) -> str:
        day, month, year = self._random.randint(1, 28), self._pick(MONTHS), self.year()
        return self._pick([f"{day} {month} {year}", f"{month} {day}, {year}"])

    def journal(self) -> str:
        kind = self._pick(["Journal of", "Transactions on", "Proceedings of", "Annals of"])
        return f"{kind} {self._pick(_ADJECTIVES).title()} {self._pick(_FIELDS)}"

    def citation(self, manner: int) -> str:
        """A reference in one of four manners."""
        names = [(self._pick("ABCDEJKMRS"), self.surname()) for _ in range(self._pick([1, 2, 3]))]
        forward = ", ".join(f"{initial}. {surname}" for initial, surname in names)
        backward = ", ".join(f"{surname}, {initial}." for initial, surname in names)
        title, journal, year = self.heading(2).capitalize(), self.journal(), self.year()
        volume, page = self._random.randint(1, 90), self._random.randint(1, 900)
        pages = f"{page}-{page + self._random.randint(4, 30)}"
        return [
            f'{forward}, "{title}," {journal}, vol. {volume}, pp. {pages}, {year}.',
            f"{backward} ({year}). {title}. {journal}, {volume}, {pages}.",
            f"{self.person()} and {self.person()}. {year}. {title}. In {journal}, pages {pages}.",
            f"{forward}, {self._pick(_FIELDS)[:4]}. Rev. {volume}, {page} ({year}).",
        ][manner]

    def life(self) -> str:
        """What a biography says after the name."""
        who = self._pick(["He", "She"])
        return (
            f"received the {self._pick(['PhD', 'M.Sc.', 'B.S.'])} degree in "
            f"{self._pick(_FIELDS).lower()} from the University of {self.town()} in {self.year()}. "
            f"{who} is currently a {self._pick(['professor', 'researcher'])} at {self.company()}, "
            f"with research interests in {self.phrase()}s and {self.phrase()}s. "
            f"{self.sentences(0, 2)}"
        )
