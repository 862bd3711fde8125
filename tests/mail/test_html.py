import pytest

from inboxtui.mail.html import html_body, to_markdown, to_text
from inboxtui.mail.parser import parse_message
from tests.mail.samples import mail


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("AT&T caf&eacute; 1. *a_b* &lt;i&gt;", "AT&T café 1. *a_b* <i>"),
        ("<div>a</div><div>b<br></div><div><br></div><div>c</div>", "a\nb\n\nc"),
        ("<p class=MsoNormal>a</p><p class=MsoNormal>b</p><p class=MsoNormal>&nbsp;</p><p>c", "a\nb\n\nc"),
        ("<table><tr><td>Total<td><p>42</p><tr><td>Due:<td><td>15 Jan</table>", "Total | 42\nDue: 15 Jan"),
        ("<table><tr><td>a<br>b<td>c</table>", "a\nb\nc"),
        ("<![ endif]><ol start><li>a<li>b</ol>", "1. a\n2. b"),
        ("<style>p { color: red }<p>a", "a"),
        ("<title>t<p>a", "a"),
        ('a<img src="data:image/png;base64,AAAA" alt="logo">', "a"),
        ("<pre>a\nb</pre>", "a\nb"),
        ("a<blockquote type=cite>b<br>c</blockquote>d", "a\n\n> b\n> c\n\nd"),
        ("a<blockquote>b</blockquote>", "a\n\nb"),
        ("a&#27;&#x202e;&shy;b", "ab"),
        ("</html>a", "a"),
        ("5&zwnj; Ju&zwj;ne&thinsp;2027, می&zwnj;روم", "5 June 2027, می\u200cروم"),
        ("<ol start=3><li><p>a<ul><li>b</ul><li>c</ol>d", "3. a\n\n  - b\n4. c\n\nd"),
        ("<table><tr><td><table><tr><td>a<td>b</table><td>c</table>", "a | b | c"),
        ("", ""),
    ],
)
def test_text_is_what_a_person_would_read(html, text):
    assert to_text(html) == text


@pytest.mark.parametrize(
    "hidden",
    [
        '<div style="DISPLAY: none !important"><b>x</b></div>',
        "<p hidden>x</p>",
        '<span style="visibility:hidden">x</span>',
        '<span style="opacity:0">x</span>',
        '<span style="font-size:0px">x</span>',
        '<div style="font-size:0"><p><b>x</b></div>',
        '<div style="max-height:0;overflow:hidden">x</div>',
        '<span style="color:#fff;background:#fff">x</span>',
        '<style>.a, .preheader { display: none }</style><span class="b preheader">x</span>',
        "<!-- x --><script>x</script>",
    ],
)
def test_hidden_text_is_left_out(hidden):
    assert to_text(f"{hidden}<p>seen</p>") == "seen"


@pytest.mark.parametrize(
    "html",
    [
        '<div style="font-size:0"><div style="font-size:14px">seen</div></div>',
        "<style>@media (max-width: 600px) { .wide { display: none } }</style><p class=wide>seen</p>",
        '<p style="opacity:0.8">seen</p>',
        '<td style="font-size:0"><div style="font:bold 14px/20px Arial">seen</div></td>',
        '<div style="font-size:0"><font size=3>seen</font></div>',
        '<div style="font-size:0"><table><tr><td>seen</table></div>',
        '<style>.wrap > .copy { font-size: 1rem }</style><div style="font-size:0"><p class=copy>seen</div>',
        '<style>p.a.b:first-child { font-size: 14px }</style><div style="font-size:0"><p class="a b">seen</div>',
        '<style>div[class="copy"] { font-size: 14px }</style><div style="font-size:0"><div class=copy>seen</div>',
        '<style>@media screen { p { font: 14px serif } }</style><div style="font-size:0"><p>seen</div>',
    ],
)
def test_layout_tricks_hide_nothing(html):
    assert to_text(html) == "seen"


def test_only_web_and_mail_links_are_kept():
    html = '<a href="https://example.org/?a=1&amp;b">Pay <b>now</b></a> <a href="javascript:x()">or not</a>'
    assert [(link.label, link.url) for link in html_body(html).links] == [("Pay now", "https://example.org/?a=1&b")]
    assert to_text(html) == "Pay now or not"


def test_markdown_keeps_structure_and_escapes_the_text():
    assert to_markdown("<h2>Bill</h2><b>Due</b> [a](b)") == "## Bill\n\n**Due** \\[a\\]\\(b\\)"


def test_a_colon_that_starts_a_cell_belongs_to_the_label_before_it():
    assert to_text("<table><tr><td>Start</td><td>: 15 August</td></tr></table>") == "Start: 15 August"


@pytest.mark.parametrize(
    "old",
    [
        "<del>3 <b>May</b></del>",
        "<strike>3 May</strike>",
        '<span style="text-decoration: line-through">3 May</span>',
        "<style>.old { text-decoration-line: line-through }</style><span class=old>3 May</span>",
    ],
)
def test_struck_out_text_is_shown_as_such_and_is_not_read(old):
    message = parse_message(mail(f"<p>Pay by {old} 9 May.", Content_Type="text/html"))
    assert message.own_text == "Pay by 9 May."
    assert message.text.replace("~~ ~~", " ") == "Pay by ~~3 May~~ 9 May."
