"""Recognize quoted messages, labels, queries and string literals, which must match a program's."""

import re

from literalize.realize.machine_text import COMMANDS, FILE_NAME
from literalize.realize.quoted_text import QuotedText

_INTERFACE_NOUNS = (
    "error|exception|button|checkbox|tab|menu|dialog|dialogue box|tooltip|popup|pop-up|toast|"
    "notification|prompt|string|substring|query|keyword|regex|command|placeholder|password|"
    "filename|folder|subject line|status bar|log entry|log line|search term|stdout|stderr"
)
# These also introduce speech: 'He had a warning: "…"'.
_AMBIGUOUS_NOUNS = (
    "message|warning|alert|notice|label|caption|option|setting|link|field|box|item|text|line|"
    "value|output|input|status|banner|subject|pattern|phrase|sentence|entry|comment|window|icon"
)
_SOFTWARE_NOUN = re.compile(
    rf"\b(?:{_INTERFACE_NOUNS}|app|application|software|script|compiler|installer|server|browser|"
    r"console|terminal|screen|display|log|function|method|tool|computer|printer|device|api|"
    r"program|variable|parameter|argument|file|commit|click|widget|label|message box|window)s?\b"
)
_CUE = re.compile(
    rf"""(?<!\S)(?:
        (?:{_INTERFACE_NOUNS})s?(?:\ \S*\d\S*)?(?:\ (?:is|was|like|such\ as|message|text|name))?
      | (?:(?:double-|right-)?click|tap)(?:s|ed|ped|ing|ping)?(?:\ on)?
      | (?:print|output|display|echo|grep|past|typ|googl|untick|uncheck|deselect|toggl)
            (?:e?s|e?d?|ing)(?:\ out|\ in)?
      | (?:search|grep|quer|filter)\w*(?:\ \S+){{0,3}}\ for | search(?:es|ed|ing)?
      | (?:fail|exit|crash|abort|terminat)\w*\ with(?:\ (?:the|an?|this)\ \w+)?
      | (?:error|exception)\ (?:occurred|appear\w*) | label?led
    )(?:\ the|\ an?)?$""",
    re.VERBOSE,
)
_AMBIGUOUS_CUE = re.compile(rf"(?<!\S)(?:{_AMBIGUOUS_NOUNS})s?$")
_INSTRUCTION = re.compile(
    r"""(?:^|(?:,|then|and|or|please|you|you\ \w+|to|just|now)\ )
        (?:select|choose|press|hit|enter|check|tick|open|run|enable|disable|find|replace|return
          |(?:go|navigate|scroll)\ to|look\ (?:for|up)
          |(?:set|change|rename)(?:\ \S+){1,4}\ to)
        (?:\ the)?$
      | \b(?:it|this|which|that)\ (?:\w+\ )?(?:return|log|throw|raise|emit|show)s?$
      | ^(?:then\ )?(?:run|execute)(?:\ \S+){1,3}$
      | \b(?:an?|the)\ (?:message|warning|alert|label)\ (?:saying|reading|that\ (?:says|reads))$
      | \b(?:you|i|we|users?)(?:\ \S+)?\ (?:see|get|getting|got|receive)$""",
    re.VERBOSE,
)
_OUTPUT_VERB = re.compile(
    r"\b(?:sa(?:ys?|id|ying)|(?:read|show|return|report|log|throw|raise|emit|contain|match|state"
    r"|write|give|get|warn|complain)(?:s|e?d|ged|ing)?|threw|got|is|be|to|with|following)$"
)
_FOLLOWING_CUE = re.compile(
    rf"""(?:{_INTERFACE_NOUNS}|message|warning|option|link|label|setting|field|box)s?\b
      | (?:appears|appeared|pops\ up|shows\ up)(?!\ to\b)
      | (?:is|was|are|be|will\ be|gets)\ (?:displayed|shown|printed|logged|returned|thrown)\b
      | (?:in|into)\ the\ (?:search|logs?|console|terminal)\b | {FILE_NAME}""",
    re.VERBOSE,
)
_CODE_BEFORE = re.compile(r"""(?:=>?|(?<!\S)--?[A-Za-z][\w-]*+|\w[(\[]|\bLIKE)\s?[a-z]?["']$""")


def is_message(quoted: QuotedText) -> bool:
    before = " ".join(quoted.before)
    if quoted.separator != ",":
        if quoted.previous_form in COMMANDS or _CUE.search(before) or _INSTRUCTION.search(before):
            return True
        is_direct = not quoted.separator or len(quoted.before) == 1
        if _AMBIGUOUS_CUE.search(before) and (is_direct or _SOFTWARE_NOUN.search(before)):
            return True
    if _OUTPUT_VERB.search(before) and _SOFTWARE_NOUN.search(" ".join(quoted.before[-6:])):
        return True
    return not quoted.is_punctuated and _FOLLOWING_CUE.match(" ".join(quoted.after)) is not None


def is_string_literal(text: str, start: int) -> bool:
    """Return whether the quotation whose content begins at `start` is an argument or a value."""
    return _CODE_BEFORE.search(text, max(start - 64, 0), start) is not None
