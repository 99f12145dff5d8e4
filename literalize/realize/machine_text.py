"""Recognize code, commands, queries and logs, whose words a program may depend on."""

import re

COMMANDS = frozenset(
    "grep egrep fgrep zgrep rg sed awk printf echo curl wget sudo ssh xargs findstr jq psql "
    "sqlite3 npm npx kubectl systemctl mkdir chmod msgid msgstr println puts write-host".split()
)
FILE_NAME = (
    r"[\w./*~-]{1,200}\.(?:txt|log|csv|tsv|json|jsonl|xml|html|md|py|sh|js|ya?ml|conf|sql|gz)\b"
)

_LOG_LEVEL = r"(?:TRACE|DEBUG|INFO|NOTICE|WARN|WARNING|ERROR|CRITICAL|FATAL)"
_TIME = r"\d\d:\d\d:\d\d"
# Every quantifier is bounded or possessive, so that matching stays linear.
_LOG_OR_CODE_START = re.compile(
    rf"""
    \[?\d{{4}}[-/]\d\d[-/]\d\d[ T]{_TIME}[^\t]*+$            # a tab would make it a table's row
  | [A-Z][a-z]{{2}}[ ]++\d++[ ]{_TIME}[ ]\S++[ ]\S+:[ ]      # syslog
  | \[[ ]*+\d++\.\d{{6}}\]                                    # the kernel
  | \[?{_TIME}\S*+[ ]++\[?{_LOG_LEVEL}\b | \[{_LOG_LEVEL}[ ]*+\] | {_LOG_LEVEL}:[\w.]++:
  | \s*+(?:>>>[ ])?(?:[a-z]++[ ]){{0,3}}[A-Za-z_$][\w.]*+(?:\[[^\]]*+\])?
        (?:\((?!e?s\))|[ ][-+*/|:=!]?=[ ])                    # a call, assignment or comparison
  | import[ ][\w.]++\s*+\# | from[ ][\w.]++[ ]import[ ]
  | (?:[ ]{{2}}|\t)\s*+
        (?:(?:return|raise|yield|assert|del|import|await|throw|goto)\b.*+(?<![.?!,])$
          |(?:if|elif|while|for|with|except|case)\b.*+(?<=:)$)
    """,
    re.VERBOSE,
)
_PROSE_WORD = (
    r"(?:sa(?:id|ys?|ying)|told|wrote|\w+ed|and|but|that|the|an?|to|of|as|in|it|is|was|s?he|they)\b"
)
_COMMAND = re.compile(
    rf"""\s*+(?:
        [$%❯][ ](?!\d|and\b|of\b|in\b)[a-z./~] | >>>[ ] | In[ ]\[\d++\]:
      | (?:\([\w.-]++\)[ ])?\[?[\w.-]++@[\w.-]++[: ][^ $\#]*+[ ]?[$\#%][ ]     # prompts
      | (?:PS[ ])?[A-Z]:\\[^>]{{0,200}}+> | (?:PS|[a-z]\w*+)(?:>|=\#)[ ]
      | (?:{"|".join(sorted(COMMANDS))})[ ].*+(?<![.?!,])$
      | (?:(?!{_PROSE_WORD})[a-z][\w./-]*+[ ]){{1,3}}                          # one quoted argument
            (?:"[^"]*+|'[^']*+)["']$
      | git[ ](?:commit|log|grep|tag|stash|checkout|notes)\b
      | (?:\./|~/|/usr/|/bin/)\S++[ ] | [A-Z][a-z]++-[A-Z]\w++[ ](?:["']|-[A-Z])
      | [a-z][\w.-]*+(?<!\bthe)(?:[ ](?!the\b|an?\b)[\w./~*-]++){{0,3}}?
            [ ]--?[A-Za-z][\w-]*+[ =]                                         # a flag
      | [a-z].{{0,500}}?[ ](?:\|[ ](?:grep|sed|awk|sort|wc|tee|less|head|tail|xargs)\b
          |(?:>>?|<|\|[ ]\w++)[ ]?(?:{FILE_NAME}|/dev/))
      | (?:[a-z]\w*+Error|[A-Z]\w*?(?:Error|Exception)|[Ee]rror|ERROR|fatal|panic)(?:\[\w++\])?:[ ]
      | [\w./-]++(?<=[a-z]):\d++(?::\d++)?:[ ]                                # a diagnostic
      | [{{\[, ]*+(?P<quote>["'])[\w .-]{{1,60}}+(?P=quote)[ ]?(?::|=>)[ ]?["'\[{{\d]  # JSON
      | (?:-[ ])?[a-z][\w.-]*+:[ ]++["'].*+(?<=["'])$ | \#define[ ]
    )""",
    re.VERBOSE,
)
_IDENTIFIER = r"""[\w.`"\[\]]++"""
# Lower-case keywords need more syntax around them, as "select one from the list" is prose.
_SQL = re.compile(
    rf"""(?=[SIDCAVUWsiuw])\b(?:
        SELECT\b.{{1,200}}?\bFROM[ ] | INSERT[ ]INTO[ ] | DELETE[ ]FROM[ ]\w++[ ]WHERE\b
      | (?:CREATE|ALTER)[ ]TABLE[ ] | VALUES[ ]?\( | COMMENT[ ]ON[ ](?:TABLE|COLUMN)\b
      | (?i:select[ ](?:\*|count\(|')
          | insert[ ]into[ ]{_IDENTIFIER}[ ]?(?:\(|values\b)
          | update[ ]{_IDENTIFIER}[ ]set[ ]{_IDENTIFIER}[ ]?=
          | where[ ]{_IDENTIFIER}[ ]?(?:(?:=|<>|!=|i?like)[ ]?'|in[ ]\('))
    )""",
    re.VERBOSE,
)
_CODE_SUFFIXES = (") {", '");', "');", "));")


def is_machine_text(line: str) -> bool:
    """A comment or string alone on its line counts as prose: one line cannot distinguish them."""
    line = line.rstrip()
    return line.endswith(_CODE_SUFFIXES) or bool(
        _LOG_OR_CODE_START.match(line) or _COMMAND.match(line) or _SQL.search(line)
    )
