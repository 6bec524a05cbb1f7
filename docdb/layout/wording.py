"""The words by which headings, captions, lists and the like announce themselves: mostly English."""

import re

Marker = re.Match[str]  # of LIST_MARKER


def _any_case(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


_ABSTRACT = (
    r"a ?b ?s ?t ?r ?a ?c ?t|summary|r[ée]sum[ée]n?|resumo|zusammenfassung|kurzfassung|sommario"
)
_REFERENCES = (
    r"r ?[ée]f[ée]rences?( and notes| cited)?|bibliogra(phy|phie|f[ií]a)|(literature|works) cited|"
    r"literatur(verzeichnis)?|refer[eê]ncias"
)
_INDEX_TERMS = (
    r"index terms|key ?-?words?( and phrases)?|mots[- ]cl[ée]f?s|schl[üa]\w+w[öo]rter?|"
    r"pala[bv]ras[- ]c\w+|pacs( numbers?)?|ccs concepts|general terms|jel (classification|codes?)|"
    r"(\d{4} )?(ams|mathematics) subject class\w+"
)
_NUMBER = r"(?:(?:\d{1,2}|[A-Z]|[IVX]+)\.? )?"

# A font of small capitals may give some of its capitals as small letters: "tABLE 1."
_FIGURE = r"F ?(?i:ig(?:ure|ura)?)|fIGURE|Abb(?:ildung)?|Scheme|Chart|Plate|Exhibit"
_TABLE = r"T ?(?i:ab(?:le|leau|elle|la|ela|ella)?)|tABLE"
# OCR reads small capitals badly: "Ficure 2:", "Fic. 7.", "Taste 3:".
_MISREAD_FIGURE = r"F(?i:[ir1l][a-z]{1,3}[rn][es](?= \d+[.:;])|[ir1l]?[cg6e](?=\. \d+\.))"
_MISREAD_TABLE = r"T(?i:a[snpe8][lti1r]?[ert](?= \d+[.:]))"
CAPTION = re.compile(
    r"(?:Supplementary |Extended Data )?"
    rf"(?:(?P<figure>{_FIGURE}|{_MISREAD_FIGURE})"
    rf"|(?P<table>{_TABLE}|{_MISREAD_TABLE})|Listing|Code)"
    r" ?\.? ?(?:[A-Z]?\.?\d+(?:[.-]\d+)*[a-z]?|[IVXl]+\b|[A-Z]\b)(?P<stop> ?[.:;|\u2014\u2013-])?"
)
ALGORITHM = _any_case(r"(algorithm|procedure) ?\d")
SUBCAPTION = re.compile(r"\(?[a-h]\) ")
SECTION_NUMBER = re.compile(
    r"(?:(?P<arabic>\d{1,2}(?:\.\d{1,2})*)\.?|(?P<roman>[IVX]{1,4})\.|"
    r"(?P<letter>[A-H](?:\.\d{1,2})*)\.?) +(?=[^\W_a-z])"
)
DIVISION = _any_case(
    r"(?:chapter|part|section|article|appendix|annex|attachment|schedule|item|kapitel|teil|anhang|"
    r"anlage|chapitre|partie|annexe|cap[ií]tulo|parte|anexo|capitolo|allegato)"
    r" (?:\d{1,3}|(?-i:[IVX]{1,5}|[A-Z])|one|two|three|four|five|six|seven|eight|nine|ten)\b"
    r"(?!\.\d) ?[.:\u2014\u2013-]?"
)
BULLETS = (
    "\u2022\u2023\u2043\u2219\u00b7\u25aa\u25ab\u25a0\u25a1\u25cf\u25cb\u25e6\u25b6\u25ba\u25b8"
    "\u25c6\u25c7\u2666\u2713\u2714\u2751\u2756\u2794\u27a2\u27a4\u2610\u2612"
)
LIST_MARKER = re.compile(
    rf"(?P<bullet>[{BULLETS}\u2014] ?|[*\u2013\u2212-] +|o +(?=[A-Z]))(?=\S)|"
    r"(?P<open>\()?(?P<count>\d{1,3}|[A-Za-z]|[ivx]{2,4}|[IVX]{2,4})(?P<close>\)|\.\)?) +(?=\S)"
)
LEADERS = re.compile(r"(?:[._\u00b7] ?){3,}[._\u00b7]|\u2026 ?[\u2026.]+")
CONTENTS = _any_case(
    r"(table of )?contents?( \(?cont\w*\.?\)?)?|(list|table) of (tables|figures|exhibits)|"
    r"inhalt(sverzeichnis)?|table des mati[èe]res|sommaire|[ií]ndice|sum[áa]rio"
)
SENTENCE_END = re.compile(r"[.!?:][\"\u201d)\]\d]{0,2}$")
RELATION = re.compile("[=<>\u2264\u2265]")
EQUATION_NUMBER = re.compile(r"\((?:[A-Z]\.?)?\d{1,3}(?:\.\d{1,3})*[a-z]?\)$")
ABSTRACT = _any_case(rf"(?:{_ABSTRACT})(?: ?[.:\u2014\u2013-]|$| (?=(?-i:[A-Z])))")
INDEX_TERMS = _any_case(
    rf"(?:{_INDEX_TERMS})(?: ?[.:\u2014\u2013(-]|$| (?=(?-i:[A-Z])))|(?-i:KEYWORDS)"
)
REFERENCES = _any_case(rf"{_NUMBER}(?:{_REFERENCES})[.:]?")
INTRODUCTION = _any_case(rf"{_NUMBER}(?:i ?ntrodu\w+|einleitung)\b")
FIRST_SECTION = re.compile(rf"[1I]\.? +[A-Z]|(?i:{INTRODUCTION.pattern})")
HEADING_ALONE = _any_case(rf"(?:{_ABSTRACT}|{_REFERENCES}|{_INDEX_TERMS}|introduction):?")
PREAMBLE = _any_case(rf"(?:{_ABSTRACT}|{_INDEX_TERMS}|{CONTENTS.pattern}):?")
SECTION_NAME = _any_case(
    rf"{_NUMBER}(?:{_ABSTRACT}|{_REFERENCES}|{_INDEX_TERMS}|introduction|background|related work|"
    r"(materials and )?method(s|ology)|experiments|results( and discussion)?|discussion|"
    r"conclu\w+( .{0,25})?|acknowledge?ments?|appendi(x|ces)\b.{0,50})[.:]?"
)
THEOREM = _any_case(r"(theorem|lemma|proposition|corollary|definition|remark|example|proof)\b")
STATEMENT = _any_case(r"(theorem|lemma|proposition|corollary|definition) [A-Z]?\.?\d|proof\b")
INSTITUTION = _any_case(
    r"\b(univ|institut(?!ional)|istitut|dep(t|art)|dipart|labs?\b|laborat|school|college|"
    r"facult|cent(er|re)\b|academy|research\b|hospital|inc\b|ltd\b|gmbh|corporation|"
    r"[ée]cole|polite|observator)"
)
EMAIL = re.compile(r"\S ?@ ?\w|(?i:e-?mail)")
ADDRESS = re.compile(r"[\w}]@\w[\w.-]*\.\w")
ADDRESSES_ALONE = re.compile(
    r"\W*(?i:e-?mail(?:s| address(?:es)?)?:? *)?"
    r"(?:(?:[{\[][^@]{1,200}[}\]] ?|[^\s@]{1,64})@ ?[\w.-]{3,}+[,;)>]* *){1,20}"
)
POSTCODE = re.compile(r"\b\d{5}\b")
LINK = re.compile(r"https?:|www\.")
DATE = _any_case(
    r"\b(received|accepted|published|dated|revised|submitted)\b|"
    r"\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.? (\d{1,2},? )?(19|20)\d\d"
)
IMPRINT = _any_case(
    r"\u00a9|copyright|\bdoi\b|\bissn\b|arxiv:|\bvol(\.|ume)|proceedings|preprint|journal"
)
YEAR = re.compile(r"\b(?:19|20)\d\d[a-z]?\b")
INITIAL = re.compile(r"\b[A-Z]\.")
CITATION_LEAD = re.compile(r"\[\w{1,8}\] |\d{1,3}\.? ?[A-Z]")
CITATION_START = re.compile(
    r"\[\w{1,8}\]|(?:\d{1,3}\.? ?)?(?:[A-Z]\.|[A-Z][\w-]+,? [A-Z][\w]*[.,]|[A-Z]\w+ \w+ and)"
)
CITATION_WORD = re.compile(
    r"\b(?:pp|[Vv]ol|Proc|Rev|Phys|J|eds?)\.|pages|Press|Journal|arXiv|doi|\d[-\u2013]\d"
)
NOTE_LEAD = re.compile(
    r"(?:\d{1,2}|[*\u2217\u2020\u2021\u00a7\u00b6\u22c6\u00b9\u00b2\u00b3]{1,3}) ?[^\W\d_]"
)
PAGE_NUMBER = _any_case(
    r"[-\u2013 ]*(page |seite )?(\d{1,6}|[ivx]{1,5}|(\d\d?|[a-z]{1,2}) ?- ?\d{1,3})"
    r"( ?(of|von|de|sur|/) ?\d{1,4})?[-\u2013 ]*"
)
LIFE = _any_case(
    r"\b(received|obtained|earned) (the|his|her|a) (.{0,25}degree|ph\.? ?d|[bm]\.? ?s)|"
    r"\bis (currently |now )?(an? |the )(\w+ ){0,2}(professor|researcher|lecturer)|"
    r"research interests|\bwas born in|member, ieee"
)
ABSTRACT_PROPER = _any_case(r"a ?b ?s ?t ?r ?a ?c ?t\b(?! (?-i:[A-Z]\w+ [A-Z]\w+ [A-Z]))")
CITED = re.compile(r"\[\d{1,3}[],]|et al\.|[a-z],? \(?(?:19|20)\d\d[a-z]?\)")
SCHOLARLY = re.compile(r"Universi|Institut|Laborator|arXiv|\b(?:doi|DOI)\b")
SALUTATION = _any_case(r"dear |sehr geehrte|to whom it|(madame|monsieur|ladies and gentlemen)[,:]")
REMARK = _any_case(r"(sources?|notes?|quelle|caution|warning) ?:")
SUBJECT = _any_case(r"(re|subject|betreff|objet|asunto|oggetto) ?:")
_BUSINESS = (
    r"invoice|rechnung|facture|memorandum|agenda|minutes|meeting|protokoll|tagesordnung|"
    r"proc[èe]s-verbal|ordre du jour"
)
BUSINESS = _any_case(rf"^(?:\S+ ){{0,6}}(?:{_BUSINESS})(?: \S+){{0,6}}$")
KIND_OF_DOCUMENT = _any_case(
    rf"\b(?:{_BUSINESS}|report|manual|guide|handbook|notice|contract|agreement|order|application|"
    r"statement|policy|bericht|handbuch|rapport|informe)\b"
)
COMPANY = _any_case(r"\b(ltd|inc|llc|gmbh|plc|corporation)\b")
MASTHEAD = _any_case(
    r"\b(journal|proceedings|transactions|letters|issn|doi|arxiv|vol\.)|"
    r"^(\w+ )?(article|paper|research|review|report)$|"
    r"^(research|original) (article|paper)|^open access"
)
_ROMAN = " i ii iii iv v vi vii viii ix x xi xii xiii xiv xv xvi xvii xviii xix xx "
_STREET_NUMBER = re.compile(r"(?<!\S)\d{4,}\b(?!-)")
_PARTICLES = {"and", "van", "von", "de", "der", "di", "del", "la", "by"}
_LETTERS = re.compile(r"[^\W\d_]{2,}")


def numbering(heading: str) -> tuple[str, int]:
    """How a heading is numbered (division, arabic, roman, letter, or ""), and how deep."""
    if DIVISION.match(heading):
        return "division", 1
    lead = SECTION_NUMBER.match(heading)
    if not lead or (lead["letter"] and "." not in lead[0]):  # it may be the word "A"
        return "", 0
    scheme = lead.lastgroup or ""
    return scheme, 1 + lead[scheme].removesuffix(".0").count(".")


def follows_in_list(earlier: Marker | None, later: Marker | None) -> bool:
    """Whether two markers can be those of one item and the next."""
    if not (earlier and later):
        return False
    if earlier["bullet"] or later["bullet"]:
        return earlier[0][0] == later[0][0]
    one, other = earlier["count"], later["count"]
    if earlier.group("open", "close") != later.group("open", "close"):
        return False
    if one.isdigit():
        return other == str(int(one) + 1)
    is_next_letter = len(one) == 1 and other == chr(ord(one) + 1)
    return is_next_letter or f" {one} {other} " in _ROMAN + _ROMAN.upper()


def starts_with_date(text: str) -> bool:
    return bool(DATE.search(text[:45]))


def may_be_names(text: str) -> bool:
    """Whether a text reads like people's names, and not like their address."""
    is_place = text[0].isdigit() or INSTITUTION.match(text) or _STREET_NUMBER.search(text[:45])
    has_two_names = sum(word[0].isalpha() for word in text.split()) > 1
    return name_share(text) > 0.7 and has_two_names and not (is_place or "@" in text[:25])


def name_share(text: str) -> float:
    """The share of a text's words that are capitalised, as names are."""
    words = [word for word in _LETTERS.findall(text) if word not in _PARTICLES]
    return sum(word[0].isupper() for word in words) / max(1, len(words))
