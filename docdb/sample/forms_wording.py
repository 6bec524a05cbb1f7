"""The words that generated forms print, and the values that people write on them."""

import datetime
from random import Random


def _words(text: str) -> list[str]:
    return text.split()


SUBJECTS = _words(
    "permit licence claim refund pension tenancy vehicle shipment grant payroll import export "
    "membership property travel training equipment insurance inspection account harbour water "
    "energy housing library forestry transfer customs medical student council archive"
)
PURPOSES = _words("application declaration report request statement notice return order renewal")
PROSE = _words(
    "the of and to in for any each must may shall not be is are with under before after within "
    "applicant office section period amount record copy statement agent holder schedule notice "
    "provide complete attach return keep sign declare enter include submit review approve amend "
    "annual current previous original written required separate relevant official total days "
    "information purpose address payment evidence authority regulation penalty change request"
)
FIRST_NAMES = _words("Ada Boris Carmen Dmitri Elena Farid Greta Hugo Ines Jonas Keiko Lars Mona")
LAST_NAMES = _words("Alder Brandt Castro Dunne Ekberg Fontaine Garza Hale Iqbal Jensen Kowal Lund")
TOWNS = _words("Ashford Brookvale Corwin Dunmore Eastwick Fairholm Glenrock Harlow Kingsby")
LABELS = {
    "text": ("name", "agent", "employer", "contact", "town", "district", "holder", "witness"),
    "number": ("amount", "fee", "total", "deposit", "balance", "income", "tax", "value"),
    "date": ("date", "start date", "end date", "date of issue", "due date"),
    "checkbox": ("new", "renewal", "urgent", "by post", "exempt", "amended", "joint", "final"),
}


def sentence(random: Random, words: int) -> str:
    """Official-sounding nonsense."""
    return " ".join(random.choices(PROSE + SUBJECTS, k=words)).capitalize() + "."


def person(random: Random) -> str:
    return f"{random.choice(FIRST_NAMES)} {random.choice(LAST_NAMES)}"


def day(random: Random) -> str:
    return str(datetime.date(2015, 1, 1) + datetime.timedelta(days=random.randrange(3650)))


def value_for(kind: str, random: Random) -> str | bool:
    """What someone might enter in a field of this kind."""
    if kind == "checkbox":
        return random.random() < 0.5
    if kind == "signature":
        return random.random() < 0.8
    if kind == "number":
        return f"{random.uniform(1, 10 ** random.randint(2, 5)):.2f}"
    if kind == "date":
        return day(random)
    return person(random) if random.random() < 0.7 else random.choice(TOWNS)
