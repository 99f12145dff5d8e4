"""Titles, commands, messages, marked elements and word fragments are protected; prose is not."""

from pathlib import Path

import pytest

from literalize import Literalizer
from literalize.analyze.masking import mask_markup
from literalize.analyze.untranslatable import find_untranslatable_spans
from literalize.realize import realizer
from literalize.realize.machine_text import is_machine_text
from literalize.realize.references import is_reference

SEEDS = Path(__file__).parents[1] / "data" / "grammar-seeds.txt"
# Each line is tested with these values of {}: a clause in lower, sentence and title case.
LOWER = "critics slammed the plan"
SENTENCE = "Critics slammed the plan"
TITLE = "Critics Slammed the Plan"


@pytest.fixture(scope="module")
def literalize():
    return Literalizer(seeds=SEEDS, threshold=1).literalize


@pytest.fixture(autouse=True)
def disable_line_end_checks(monkeypatch):
    """Many cases are unpunctuated, and would otherwise be unchanged for that reason alone."""
    monkeypatch.setattr(realizer, "get_line_end_reason", lambda *_: "")


def fill_template(template):
    return template.replace("LOWER", LOWER).replace("SENTENCE", SENTENCE).replace("TITLE", TITLE)


TITLES = """\
Read "Slamming the Plan" by J. Smith.
Read Slamming the Plan by John Smith.
Slamming the Plan by John Smith
Slamming the Plan (2019)
We saw Slamming the Plan.
I loved “TITLE” as a child.
the book "How LOWER"
She wrote the book ‘SENTENCE’ in a month.
the report &quot; How LOWER &quot; is out .
The song &apos; SENTENCE &apos; was a success .
In her new book, "How LOWER," she argues for calm.
In "SENTENCE", Smith argues for calm.
"How LOWER" is worth your time.
"SENTENCE" was published in May.
"SENTENCE" (2019) won a prize.
They sang «SENTENCE» twice.
He gave a talk entitled "why LOWER".
It is a film called 'SENTENCE'.
She wrote a paper titled How LOWER.
See section 3.2, "SENTENCE", for details.
The white paper ("SENTENCE") is out.
She wrote the songs "Calm", "Rain" and "SENTENCE".
Source: "How LOWER", The Guardian, 3 May 2020.
Chapter 3: Tackling the problem
Title: SENTENCE
She is the author of <i>How LOWER</i>.
Her essay <em>SENTENCE</em> is short.
I enjoyed *How LOWER* a lot.
Her novel _How LOWER in May_ is short.
See [How LOWER](https://example.org/a) for more.
<cite>SENTENCE</cite>
Tackling the Problem: A Report by the Committee
Tackling the problem: a report by the committee
Tackling the problem: evidence from Kenya.
Too Big to Work: How TITLE
Tackling the Problem – Lessons from Europe
Tackling Europe's Problem was published in May.
Smith, J. (2019). How LOWER. Journal of Plans, 12(3), 45-67.
Smith J, Jones K. How LOWER. J Plan. 2019;12(3):45-67.
Smith, John. How LOWER. London: Penguin, 2019.
[3] J. Smith and K. Jones, "SENTENCE," in Proc. ACL, 2019.
World Bank (2019). Tackling the problem. Washington, DC.
John Smith. 2019. Tackling the problem. In Proceedings of ACL."""

COMMANDS = """\
grep "LOWER" news.txt
$ say LOWER
logger "LOWER"
python translate.py "SENTENCE."
ann@host:~/work$ logger LOWER
PS C:\\> Write-Output "SENTENCE"
git commit -m "Tackle the problem"
git commit -m 'SENTENCE'
python run.py --title="SENTENCE"
mytool --message 'LOWER'
find . -name "LOWER"
cat news.txt | grep -i 'LOWER' | wc -l
echo LOWER > out.txt
./notify.sh "SENTENCE"
Run grep "LOWER" news.txt to find it.
Pass --title 'SENTENCE' to the script.
SELECT id FROM news WHERE title = 'LOWER';
select * from news where title like 'LOWER'
INSERT INTO news VALUES (1, 'SENTENCE')
update news set title = 'SENTENCE' where id = 3
  AND title LIKE 'LOWER'
export TITLE_TEXT="SENTENCE"
  "title": "SENTENCE.",
title: "SENTENCE."
msgid "SENTENCE."
Then call notify("SENTENCE") once."""

MESSAGES = """\
The error "LOWER" appears.
The error message 'SENTENCE.' is displayed.
Here is the error: "SENTENCE."
Error: "SENTENCE"
Error: LOWER
ValueError: LOWER
Warning: "SENTENCE."
Click "Tackle the problem" to continue.
Click <b>Tackle the problem</b> to continue.
Then select “Tackle the problem now” from the list.
Press the "Tackle the problem now" button.
It prints 'LOWER' and exits.
The build fails with "LOWER".
It failed with the message: "SENTENCE."
Why do I get "SENTENCE"?
Replace "all is well" with "LOWER".
The dialog says "SENTENCE."
The function returns "LOWER" on failure.
You should see "SENTENCE." on the screen.
Search for "LOWER".
Search the archive for "LOWER".
Type "LOWER" in the box.
If "LOWER" appears, restart.
Set the title to "SENTENCE"."""

ELEMENTS = """\
<p><span translate="no">SENTENCE.</span></p>
<span class="notranslate">SENTENCE.</span>
<DIV id=a TRANSLATE=NO>SENTENCE.</DIV>
<p class='lead notranslate x'>SENTENCE.</p>
<span title="a > b" translate = 'no'>SENTENCE.</span>
<span translate="no"><span>Yes.</span> SENTENCE.</span>
<div translate="no">SENTENCE.
&lt;span translate=&quot;no&quot;&gt;SENTENCE.&lt;/span&gt;
&lt; span translate = &quot; no &quot; &gt; SENTENCE . &lt; / span &gt;
She brushed <b translate="no">the claim aside</b>."""

PROSE = """\
TITLE
Report: TITLE
TITLE: Report
Budget Crisis: TITLE
Breaking News: TITLE
Senator: 'TITLE'
TITLE, Says John Smith
Plan Slammed by John Smith
Mayor Tackles the Problem as Rent Is up
"SENTENCE," he said.
"SENTENCE", he said.
"SENTENCE" said the mayor.
"Tackling the problem is our priority," she said.
He said "SENTENCE."
He told the press "SENTENCE."
She said in a statement: "SENTENCE."
According to the report, "SENTENCE."
The report says "LOWER in May".
He said the report "slammed the plan in strong terms".
He had a warning: "We must tackle the problem."
Ann: "SENTENCE."
They slammed the plan: a report had leaked.
he said "LOWER."
Trade War: A Report Slammed the Plan
Tackling the problem is hard: a report takes years.
He is entitled to say that LOWER.
<i>SENTENCE.</i>
They said that <em>LOWER</em> again.
Select a team from the list and tackle the problem.
Update the team, then tackle the problem.
find a way to tackle the problem
$ 5 million went to tackle the problem.
Smith (2019) found that LOWER.
However, J. Smith said that LOWER in 2019.
Today, U.S. Senators said that LOWER (2019).
Click here to see how LOWER.
<span translate="no">Acme</span> said that LOWER.
<img translate="no" src="a.png"> SENTENCE.
<span translate="yes">SENTENCE.</span>
<span class="notranslated">SENTENCE.</span>
Critics&nbsp;slammed the plan.
Critics&#32;slammed the plan.
Critics—slammed the plan, they did.
The cri&shy;tics slammed the plan."""


@pytest.mark.parametrize("template", "\n".join([TITLES, COMMANDS, MESSAGES, ELEMENTS]).split("\n"))
def test_protected_text_is_unchanged(literalize, template):
    line = fill_template(template)
    assert literalize(line) == line


@pytest.mark.parametrize("template", PROSE.split("\n"))
def test_similar_prose_is_edited(literalize, template):
    line = expected = fill_template(template)
    for old, new in {
        "slammed": "criticized", "Slammed": "Criticized", "tackle": "deal with",
        "Tackling": "Dealing with", "Tackles": "Deals with",
    }.items():  # fmt: skip
        expected = expected.replace(old, new)
    assert literalize(line) == expected != line


def test_text_beside_a_title_is_edited(literalize):
    line = 'Critics slammed the plan in the book "How we tackled the problem".'
    assert literalize(line) == line.replace("slammed", "criticized")


JOINERS = [
    "&shy;", "&#173;", "&#xAD;", "&#x00ad;", "&amp;shy;", "&zwj;", "&zwnj;", "&ZeroWidthSpace;",
    "&NoBreak;", "&#8203;", "&#x2060;", "&#8209;", "&#x2011;", "&hyphen;", "&#45;", "&eacute;",
    "&#233;", "<wbr>", "<wbr/>", "<WBR />", "\u00ad", "\u200d", "\u2011", "\u2063", "\ufe0f",
    "\uff0d", "-\u200b", "-&shy;", "-<wbr>", "\\-", "\u00ad ", " &amp; shy ; ", "**",
]  # fmt: skip


@pytest.mark.parametrize("joiner", JOINERS)
def test_part_of_a_word_is_unchanged(literalize, joiner):
    for line in (f"They re{joiner}slammed the plan.", f"They tackle{joiner}d the problem."):
        assert literalize(line) == line


def wrap_in_subtitle(text):
    return f"WEBVTT\n\n00:01.000 --> 00:02.000\n{text}\n"


def wrap_in_xliff(text):
    return (
        '<xliff version="1.2"><file original="a" source-language="en"><body>'
        f'<trans-unit id="1"><source>{text}</source></trans-unit></body></file></xliff>'
    )


@pytest.mark.parametrize(
    ("format_name", "text"),
    [
        ("vtt", "re&shy;{}"),
        ("vtt", "re&ZeroWidthSpace;{}"),
        ("vtt", "re<wbr>{}"),
        ("vtt", "re-\n{}"),
        ("vtt", '<span translate="no">{}</span>'),
        ("vtt", "<c.notranslate>{}</c>"),
        ("xliff", "re&#173;{}"),
        ("xliff", "re&amp;shy;{}"),
        ("xliff", "re&lt;wbr/&gt;{}"),
        ("xliff", '&lt;b translate="no"&gt;{}&lt;/b&gt;'),
        ("xliff", '<g id="1" translate="no">{}</g>'),
        ("xliff", '<bpt id="1">&lt;b translate="no"&gt;</bpt>{}<ept id="1">&lt;/b&gt;</ept>'),
    ],
)
def test_formats_protect_the_same_text(run_filter, format_name, text):
    wrap = wrap_in_subtitle if format_name == "vtt" else wrap_in_xliff
    source = wrap(f"She {text.format('devoured the book')}. They killed the deal.")
    result = run_filter("--format", format_name, stdin=source)
    assert result.text == source.replace("killed", "ended")


@pytest.mark.parametrize(
    "unit",
    ["<a ", "<a b='", '<a b="', "<i>", "&#0", "&lt;", " ", "a", "A", "A. ", "SELECT ", "*"],
)
def test_long_repetitive_lines_are_scanned(unit):
    # A quadratic pattern would exceed the suite's timeout.
    line = unit * 100_000
    assert len(mask_markup(line)) == len(line)
    assert not (find_untranslatable_spans(line) or is_reference(line) or is_machine_text(line))
