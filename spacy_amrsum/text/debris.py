"""What surrounds an article's prose: datelines, bylines, credits, notes and web page furniture."""

import re
from bisect import bisect_left
from itertools import accumulate

from spacy_amrsum.text.words import Words

_MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*\.?"
_DAY = rf"(?:{_MONTH} \d\d?|\d\d? {_MONTH})(?:, \d{{4}})?"
_CAPITALS = r"[A-ZÀ-Þ][A-ZÀ-Þ.'’/-]{2,}(?: [A-ZÀ-Þ.'’/-]+){0,3}"
_NAME = r"[A-ZÀ-Þ][\w.'’-]*(?: [A-ZÀ-Þ][\w.'’-]*){0,3}"
_REGION = rf"(?:, (?:{_DAY}|{_NAME})){{0,3}}"
_AGENCY = r"\([A-Z][\w./ -]{1,28}\)"
_KNOWN_AGENCY = r"\((?:AP|AFP|UPI|Reuters|Xinhua|CNN\w*|Bloomberg)\)"
_DASH = r"(?: ?[—–]+ ?| - )"
# "NASA — the space agency — said" has a lower-case word after the dash; a dateline never has.
_PROSE = r"(?=[^a-z ])"

_OPENINGS = [
    rf"By {_NAME}(?: and {_NAME})?(?:, {_NAME})? ?[—–|] ?{_PROSE}",
    rf"{_CAPITALS}(?: \({_NAME}\))?{_REGION}(?: {_AGENCY})?{_DASH}{_PROSE}",
    rf"(?:{_NAME}{_REGION} )?{_AGENCY}{_DASH}{_PROSE}",
    rf"(?:{_NAME}{_REGION} )?{_KNOWN_AGENCY}[ :—–-]*(?=[^a-z ,.])",
    rf"{_NAME}(?:, {_NAME})?, {_DAY}{_DASH}{_PROSE}",
    rf"{_DAY} {_AGENCY}{_DASH}{_PROSE}",
    rf"{_CAPITALS}, {_NAME}: {_PROSE}",
    rf"{_CAPITALS}{_REGION} ?(?:>>|»|•|\|) ?{_PROSE}",
    r"(?:[QA][.:]|\d\d?/\d\d?) (?=[A-Z][a-z])",
    rf"(?:UPDATED?|Updated?|BREAKING|EXCLUSIVE)(?:[ ,][\w :./]{{0,25}})?: {_PROSE}",
    r"\[(?:Text|Excerpts?|\d+)\] ?",
    r"\((?:BEGIN|END|Begin|End) [\w ]*\) ?",
    r"(?:[—–•·;]+ ?|[*>#-]+ |\d\d?[.)] (?=[A-Z]))",
]
_OPENING = re.compile(f"(?:{'|'.join(_OPENINGS)})+")
_LONGEST_OPENING = 24

_BYLINE = re.compile(
    rf"(?:By|BY) {_NAME}(?:(?:,| and| AND| &|, The) {_NAME})*(?: (?:staff |contributing )?writers?)?\.?$"
)
_STARTS = re.compile(
    r"""\(?(?:
      editor(?:s|['’]s|s['’])?\ note | eds: | note\ to\ (?:editors|readers) | correction: | file\ ?[-—–:]
    | (?:additional\ )?(?:reporting|editing|writing|photo(?:graph)?s?|illustration)\ (?:by|courtesy)\b
    | (?:photos?|photograph|image|picture|video|credit|source|related|watch|tags|see\ also)\ ?:
    | image\ (?:copyright|caption|credit) | media\ (?:caption|playback) | story\ (?:filed|continues|highlights)
    | copyright\ (?:©|\(c\)|\d{4}) | on\ the\ (?:net|web): | read\ (?:more|next|also)\b | advertisement\b
    | (?:please\ )?(?:subscribe|sign\ (?:up|in)|log\ in|click|enable\ javascript)\b
    | follow\ (?:us\b|@|.{1,40}\ on\ (?:twitter|facebook|instagram)) | share\ (?:this|on)\b
    | facebook\ twitter\b | (?-i:CORRECTS\ )
    | (?:we|this\ (?:web)?site)\ uses?\ cookies | by\ (?:continuing|using\ (?:this|our)|signing\ up|clicking)\b
    | you\ (?:must|need\ to)\ (?:be\ logged|log\ in|sign\ in) | thanks?\ (?:you\ )?for\ (?:subscribing|reading|signing)
    | for\ use\ by\ clients | distributed\ by\ | this\ (?:story|article|post)\ (?:has\ been|was)\ (?:updated|corrected)
    | in\ this\ .{0,50}\bphoto\b
    )""",
    re.IGNORECASE | re.VERBOSE,
)
# Looking for fixed strings first spares most sentences the slower pattern.
_CUES = "©|@|://|www.|hoto|Getty|REUTERS|reserved|contributed|cookie|newsletter|browser|reached at".split("|")
_CUES += ["rebroadcast", "lick here", "aption", "inbox", "nsubscribe", "commercial use"]
_ANYWHERE = re.compile(
    r"""© | \w@\w+\.\w | https?:// | \bwww\. | \(AP\ Photo | \bfile\ photo | \(photo\b | Getty\ Images | REUTERS/
    | \bphoto\ (?:credit|by|courtesy)\b | all\ rights\ reserved | contributed\ (?:reporting|to\ this\ )
    | \b(?:our|accept|use\ of)\ cookies | cookie\ (?:policy|settings) | \bour\ (?:\w+\ ){0,2}newsletter
    | your\ (?:browser|inbox) | can\ be\ reached\ at | not\ be\ published,\ broadcast | click\ here
    | personal,?\ non-commercial\ use
    | (?:hide|toggle|show)\ caption | you\ (?:can|may)\ unsubscribe""",
    re.IGNORECASE | re.VERBOSE,
)


def opening_debris(words: Words) -> int:
    """How many words at the start are a dateline, a byline or a list marker."""
    head = words[:_LONGEST_OPENING]
    match = _OPENING.match(head.text)
    if not match:
        return 0
    widths = (len(text) + space for text, space in zip(head.texts, head.spaces, strict=True))
    return bisect_left([0, *accumulate(widths)], match.end())


def is_debris(sentence: str) -> bool:
    """Whether a whole sentence is about the article or its page, and not about its subject."""
    if _STARTS.match(sentence) or _BYLINE.match(sentence):
        return True
    if any(map(sentence.__contains__, _CUES)) and _ANYWHERE.search(sentence):
        return True
    return not any(map(str.isalpha, sentence))
