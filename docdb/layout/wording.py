"""The words by which the parts of an article announce themselves: English, and some others."""

import re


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

_FIGURE = r"F ?(?i:ig(?:ure|ura)?)|Abb(?:ildung)?|Scheme|Chart|Plate|Exhibit"
_TABLE = r"T ?(?i:ab(?:le|leau|elle|la|ela|ella)?)"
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
    rf"(?P<bullet>[{BULLETS}] ?|[*\u2013\u2014\u2212-] +|o +(?=[A-Z]))(?=\S)|"
    r"(?P<open>\()?(?P<count>\d{1,3}|[A-Za-z]|[ivx]{2,4}|[IVX]{2,4})(?P<close>\)|\.\)?) +(?=\S)"
)
SENTENCE_END = re.compile(r"[.!?:][\"\u201d)\]\d]{0,2}$")
EQUATION_NUMBER = re.compile(r"\((?:[A-Z]\.?)?\d{1,3}(?:\.\d{1,3})*[a-z]?\)$")
ABSTRACT = _any_case(rf"(?:{_ABSTRACT})(?: ?[.:\u2014\u2013-]|$| (?=(?-i:[A-Z])))")
INDEX_TERMS = _any_case(
    rf"(?:{_INDEX_TERMS})(?: ?[.:\u2014\u2013(-]|$| (?=(?-i:[A-Z])))|(?-i:KEYWORDS)"
)
REFERENCES = _any_case(rf"{_NUMBER}(?:{_REFERENCES})[.:]?")
INTRODUCTION = _any_case(rf"{_NUMBER}(?:i ?ntrodu\w+|einleitung)\b")
FIRST_SECTION = re.compile(rf"[1I]\.? +[A-Z]|(?i:{INTRODUCTION.pattern})")
HEADING_ALONE = _any_case(rf"(?:{_ABSTRACT}|{_REFERENCES}|{_INDEX_TERMS}|introduction):?")
SECTION_NAME = _any_case(
    rf"{_NUMBER}(?:{_ABSTRACT}|{_REFERENCES}|{_INDEX_TERMS}|introduction|background|related work|"
    r"(materials and )?method(s|ology)|experiments|results( and discussion)?|discussion|"
    r"conclu\w+( .{0,25})?|acknowledge?ments?|appendi(x|ces)\b.{0,50})[.:]?"
)
THEOREM = _any_case(r"(theorem|lemma|proposition|corollary|definition|remark|example|proof)\b")
INSTITUTION = _any_case(
    r"\b(univ|institut(?!ional)|istitut|dep(t|art)|dipart|labs?\b|laborat|school|college|"
    r"facult|cent(er|re)\b|academy|research\b|hospital|inc\b|ltd\b|gmbh|corporation|"
    r"[ée]cole|polite|observator)"
)
EMAIL = re.compile(r"\S ?@ ?\w|(?i:e-?mail)")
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
    r"[-\u2013 ]*(page |seite )?(\d{1,6}|[ivx]{1,5})( ?(of|von|/) ?\d{1,4})?[-\u2013 ]*"
)
LIFE = _any_case(
    r"\b(received|obtained|earned) (the|his|her|a) (.{0,25}degree|ph\.? ?d|[bm]\.? ?s)|"
    r"\bis (currently |now )?(an? |the )(\w+ ){0,2}(professor|researcher|lecturer)|"
    r"research interests|\bwas born in|member, ieee"
)
ABSTRACT_PROPER = _any_case(r"a ?b ?s ?t ?r ?a ?c ?t\b")
CITED = re.compile(r"\[\d{1,3}[],]|et al\.|[a-z],? \(?(?:19|20)\d\d[a-z]?\)")
SCHOLARLY = re.compile(r"Universi|Institut|Laborator|arXiv|\b(?:doi|DOI)\b")
SALUTATION = _any_case(r"dear |sehr geehrte|to whom it|invoice\b|rechnung\b|memorandum\b")
MASTHEAD = _any_case(
    r"\b(journal|proceedings|transactions|letters|issn|doi|arxiv|vol\.)|"
    r"^(\w+ )?(article|paper|research|review|report)$|"
    r"^(research|original) (article|paper)|^open access"
)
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


def name_share(text: str) -> float:
    """The share of a text's words that are capitalised, as names are."""
    words = [word for word in _LETTERS.findall(text) if word not in _PARTICLES]
    return sum(word[0].isupper() for word in words) / max(1, len(words))
