"""Replies and forwards as the common mail programs mark them, and the writer's words in them."""

import html
import mailbox
from email.message import EmailMessage

import pytest

import nutgraf

NEW, OLD = "The ferry now sails on 9 May.", "The ferry sails on 2 May."
CLAUSE, MORE = (
    "Fares are refunded after a delay of one hour.",
    "So everybody gets their money back.",
)
ON = "On Mon, 4 Mar 2024 at 09:12, Bo Li <bo@example.com> wrote:"
HEADER = "From: Bo Li <bo@example.com>\nSent: 4 March 2024 09:12\nTo: Ann Ross\nSubject: Sailing\n"
PASTED = HEADER.replace("Bo Li <bo", "Cy Orr <cy").replace("Sailing", "Refunds")
BAR = "margin:0 0 0 .8ex;border-left:1px solid rgb(204,204,204);padding-left:1ex"


def message(body, subject="Re: Sailing", page=None, **options):
    made = EmailMessage()
    made["From"], made["Subject"] = "Ann Ross <ann@example.com>", subject
    made.set_content(body, **options)
    if page:
        made.add_alternative(page, subtype="html")
    return made


def lines(text):
    return html.escape(text).replace("\n", "<br>")


def rows(*pairs):
    cells = "".join(f"<tr><th>{name}\n</th><td>{value}</td></tr>" for name, value in pairs)
    return f"<table>{cells}</table>"


HISTORIES = {
    "gmail": f'<div class="gmail_quote"><div class="gmail_attr">{lines(ON)}<br></div>'
    f'<blockquote class="gmail_quote" style="{BAR}">{OLD}</blockquote></div>',
    "outlook": '<div style="border:none;border-top:solid #E1E1E1 1.0pt">'
    f"<p class=MsoNormal>{lines(HEADER)}<o:p></o:p></p></div><p class=MsoNormal>{OLD}</p>",
    "outlook-web": f'<div id="appendonsend"></div><hr><div id="divRplyFwdMsg">{lines(HEADER)}'
    f"<div>&nbsp;</div></div><div>{OLD}</div>",
    "outlook-mobile": '<div id="ms-outlook-mobile-signature">Get <a href="#">Outlook for iOS</a>'
    f'</div><hr><div id="divRplyFwdMsg">{lines(HEADER)}</div><div>{OLD}</div>',
    "apple": f'<div><br><blockquote type="cite"><div>{lines(ON)}</div><br><div>{OLD}</div>',
    "iphone": f'<div>Sent from my iPhone</div><div><br><blockquote type="cite">{lines(ON)}<br><br>'
    f'</blockquote></div><blockquote type="cite"><div>\ufeff{OLD}</div></blockquote>',
    "thunderbird": '<div class="moz-cite-prefix">On 04/03/2024 09:12, Bo Li\n wrote:<br></div>'
    f'<blockquote type="cite" cite="mid:1@b"><pre class="moz-quote-pre">{OLD}\n</pre></blockquote>'
    '<pre class="moz-signature">-- \nAnn Ross\nWe sail every day.</pre>',
    "yahoo": f'<div class="yahoo_quoted"><div><div>\n{lines(ON)}\n</div><div><br></div>'
    f"<div>{OLD}</div></div></div>",
    "yandex": f"<div>04.03.2024, 09:12, Bo &lt;bo@example.com&gt;:</div><blockquote>{OLD}",
    "foxmail": '<hr><div>ann@example.com</div><blockquote style="margin-Left: 0.5em">'
    "<div><div><b>发件人：</b>&nbsp;李波</div><div><b>发送时间：</b>&nbsp;2024-03-04 09:12</div>"
    f"<div><b>主题：</b>&nbsp;Sailing</div></div><div>{OLD}</div></blockquote>",
    "qq": "<div>------------------&nbsp;原始邮件&nbsp;------------------</div><div><div>"
    f"<b>发件人:</b> 李波;</div><div><b>主题:</b> Sailing</div></div><div><br></div>{OLD}",
    "qq-new": "<article><div><div>Original</div><hr></div><table><tr><td><div>From:Bo</div>"
    f"<div>Sent Time:Mar 4, 2024 09:12</div></table><div>{OLD}</div></article>",
    "netease": "<p>在 2024-03-04 09:12:00，李波 &lt;bo@example.com&gt; 写道：</p>"
    f'<blockquote id="isReplyContent" style="BORDER-LEFT: #ccc 1px solid">{OLD}</blockquote>',
    "netease-app": '<div class="ntes-mailmaster-quote"><div>---- 回复的原邮件 ----</div>'
    f"{rows(('发件人', '李波'), ('主题', 'Sailing'))}<div>{OLD}</div></div>",
}
OWN_QUOTATIONS = {
    "bare": "<blockquote>",
    "gmail-indent": '<blockquote style="margin:0 0 0 40px;border:none;padding:0px">',
    "gmail-quote": f'<blockquote class="gmail_quote" style="{BAR}">',
    "outlook-indent": '<blockquote style="margin-top:0;margin-bottom:0">',
    "outlook-quote": '<blockquote style="border-left:3px solid rgb(200,200,200)">',
    "cite": '<blockquote type="cite">',
}


@pytest.fixture
def read(said):
    return lambda *arguments, **options: said(bytes(message(*arguments, **options)), "eml")


@pytest.mark.parametrize("history", HISTORIES)
@pytest.mark.parametrize("quotation", OWN_QUOTATIONS)
def test_a_reply_keeps_its_own_quotation_and_drops_the_history(read, quotation, history):
    own = f"<div>{NEW}</div>{OWN_QUOTATIONS[quotation]}{CLAUSE}</blockquote><div>{MORE}</div>"
    assert read(own + HISTORIES[history], subtype="html") == [NEW, CLAUSE, MORE]


@pytest.mark.parametrize("quotation", OWN_QUOTATIONS)
@pytest.mark.parametrize("history", ["", HISTORIES["gmail"]], ids=["trimmed", "above"])
def test_a_quotation_that_the_writer_leads_into_is_kept(read, quotation, history):
    page = f"{history}<p>The terms say:</p>{OWN_QUOTATIONS[quotation]}{CLAUSE}</blockquote>"
    assert read(page, subtype="html") == ["The terms say:", CLAUSE]


@pytest.mark.parametrize(
    "body",
    [
        f"> {OLD}\n\n{NEW}\n\n{ON}\n> Hi Ann,\n>\n> The ferry sails\n> on 2 May.\n",
        f"Bo wrote:\n> {OLD}\n\n{NEW}\n\n{HEADER}\n{OLD}\n",
        f"Hi Bo:\n\n> {OLD}\n\n{NEW}\n",
        f"Dne 4. 3. 2024 v 9:12 Bo napsal(a):\n> {OLD}\n\n{NEW}\n",
        f"> {OLD}\n\n{NEW}\n\n> On 3 Mar 2024 at 09:00, Cy wrote:\n>> When?\n",
        f"{NEW}\n\n---- Replied Message ----\n| From | Bo |\n| Subject | Sailing |\n{OLD}",
        f"{NEW}\n\n  Original\n  \n \nFrom:Bo <bo@example.com>\nSent Time:Mar 4, 2024\n\n{OLD}",
        f"{NEW}\n\n------------------\xa0原始邮件\xa0------------------\n发件人:\xa0李波\n\n{OLD}",
        f"{NEW}\n\n________________________________\n{HEADER}\n{OLD}\n\nBest,\nBo\nWe sail daily.",
        f"{NEW}\n\n{HEADER}\n{OLD}\n\n{HEADER.replace('Bo Li <bo', 'Ann <ann')}\nWhen?\n\nAnn",
    ],
    ids=range(10),
)
def test_what_is_quoted_from_the_thread_is_history_wherever_it_stands(read, body):
    assert read(body) == [NEW]


def test_answers_between_unmarked_blockquotes(read):
    page = (
        f"<p>{lines(ON)}</p><blockquote>{OLD}</blockquote><p>{NEW}</p><blockquote>Why?</blockquote>"
    )
    assert read(f"{page}<p>{MORE}</p>", subtype="html") == [NEW, MORE]


@pytest.mark.parametrize("subject", ["Delays", "Re: Sailing"])
@pytest.mark.parametrize("lead", ["Cy sent me this:", "I asked the office about it."])
@pytest.mark.parametrize("ending", ["", "\n\nThanks,\nAnn", f"\n\nAnn\n\n{HEADER}\n{OLD}"])
def test_the_writer_goes_on_below_a_pasted_message(read, subject, lead, ending):
    found = read(f"{lead}\n\n{PASTED}\n{CLAUSE}\n\nRegards,\nCy\n\n{MORE}{ending}", subject)
    assert (found[0], found[-1]) == (lead, MORE)


@pytest.mark.parametrize(
    "body",
    [
        f"{HEADER}\n{OLD}\n\nThanks,\nBo\n\n{NEW}",
        f"{HEADER}\n{OLD}\n\n{NEW}\n\nAnn",
        f"Here is what you sent:\n\n{HEADER}\n{OLD}\n\nBo\n\n{NEW}",
        f"Here is what you sent:\n\n{HEADER}\n{OLD}\n\n{NEW}\n\n{HEADER}\nHello.\n\n{OLD}",
        f"That changed.\n\n{HEADER}\n{OLD}\n\nBest,\nBo Li\nUist Ferries\n\n{NEW}\n\nBest,\nAnn",
    ],
    ids=range(5),
)
def test_the_writer_goes_on_below_a_message_of_the_same_thread(read, body):
    found = read(body)
    assert found[-1] == NEW
    assert OLD not in found


@pytest.mark.parametrize(
    "answered",
    [
        f"Hi Ann,\n\n{OLD}\n{NEW}\n\nWho pays?\n{MORE}\n\nThanks,\nBo",
        f"Two things.\n\n{OLD}\n\n{NEW}\n\nWho pays?\n\n{MORE}",
        f"Two things.\n\n1. Does it sail on 2 May? {NEW}\n2. Who pays? {MORE}",
        f"Two things.\n\n{OLD}\n--> {NEW}\nWho pays?\n=> {MORE}\n\nIt is a long way.",
    ],
    ids=range(4),
)
def test_untagged_answers_are_kept_without_what_they_answer(read, answered):
    assert read(f"Answers inline.\n\n{HEADER}\n{answered}") == ["Answers inline.", NEW, MORE]


@pytest.mark.parametrize(
    ("lead", "opening"),
    [
        ("My answers are in red.", '<span style="color:#C00000">'),
        ("See below.", '<font color="blue">'),
        ("Comments inline.", '<span style="background:yellow">'),
        ("Replies in bold.", "<b>"),
    ],
)
def test_answers_are_known_by_their_colour_in_the_html_version(read, lead, opening):
    first, second = "Make it the ninth.", "The office does."
    plain = f"{lead}\n\n{HEADER}\nTwo things.\n\n{OLD} {first}\n\nYou pay.\n\n{second}\n"
    page = (
        f'<p>{lead}</p><p>{lines(HEADER)}</p><p style="color:rgb(34,34,34)">Two things.</p>'
        f'<p>The ferry sails on <span style="color:red">2 May</span>. {opening}{first}</p>'
    )
    closing = f"</{opening[1:-1].split()[0]}>"
    page = page.replace(first, first + closing) + f"<p>You pay.</p><p>{opening}{second}{closing}"
    assert read(plain, page=page) == read(page, subtype="html") == [lead, first, second]


@pytest.fixture
def read_with_original(said, tmp_path):
    """What the reply adds to a mailbox that holds the message it answers."""

    def read(original, body):
        asked, reply = message(original, "Sailing"), message(body)
        asked["Message-ID"] = reply["In-Reply-To"] = "<1@example.com>"
        box = mailbox.mbox(tmp_path / "inbox.mbox")
        box.add(asked)
        box.flush()
        before = len(said(tmp_path / "inbox.mbox"))
        box.add(reply)
        box.close()
        return said(tmp_path / "inbox.mbox")[before:]

    return read


def test_in_a_mailbox_answers_are_what_the_earlier_message_lacks(read_with_original):
    body = f"See below.\n\n{HEADER}\nTwo things.\n\n{OLD} Make it the ninth.\n\nYou pay."
    found = read_with_original(f"Two things.\n\n{OLD}\n\nYou pay.", body)
    assert found == ["See below.", "Make it the ninth."]


@pytest.mark.parametrize(
    ("copy", "own"),
    [
        (f"{OLD}\nWho pays?\nThe office does.\n\nBest,\nBo", ["The office does."]),
        (f"{OLD} {NEW}\nWho pays?\n\nBest,\nBo", [NEW]),
        (f"{OLD}\nWho pays?\n\nBest,\nBo\n\n{MORE}", [MORE]),
        (f"{OLD.replace('ferry', 'ferry <https://example.com>')}\nWho pays?\n\nBest,\nBo", []),
    ],
    ids=range(4),
)
def test_the_original_shows_even_what_was_not_announced(read_with_original, copy, own):
    found = read_with_original(f"{OLD}\nWho pays?\n\nBest,\nBo", f"Good news.\n\n{HEADER}\n{copy}")
    assert found == ["Good news.", *own]


@pytest.mark.parametrize(
    ("above", "answered", "own"),
    [
        ("Good news.", f"{OLD}\n\nIs it full?\nNo, there is room.", ["No, there is room."]),
        ("Good news.", "Is it on 2 May?\nNo, on 9 May.\n\nBring a coat.", ["No, on 9 May."]),
        ("好消息。", "渡轮五月二日开。\n\n还有座位吗？\n没有，已经满了。", ["没有，已经满了。"]),
        (NEW, "Is the date fixed?\nYes, it is 2 May.", []),
        ("It is postponed.", "Is the date fixed?\nYes, it is 2 May.", []),
        ("Good news.", f"Is it full?\nNo cars are taken.\n\n{OLD}", []),
        ("Good news.", f"{OLD}\n\nBest,\nBo\n\n{NEW}", [NEW]),
        ("Good news.", f"{OLD}\n\nBest,\nBo\n\nBo has it wrong.", ["Bo has it wrong."]),
        (NEW, "Hello.\nIt is late.\n\nBest,\nBo\n\nP.S. It is now on 2 May.", []),
        (NEW, "Hello.\nIt is late.\n\nBest,\nBo\n\nBook now for our fair on 2 May.", []),
        (NEW, "Hello.\nIt is late.\n\nBest,\nBo\n\nLi and Sons are at your service.", []),
        (NEW, "Hello.\nIt is late.\n\nBest,\nBo\n\nAnn napsala Bo:\nIt is now on 2 May.", []),
    ],
    ids=range(12),
)
def test_unannounced_words_are_kept_where_they_respond(read, above, answered, own):
    assert read(f"{above}\n\n{HEADER}\n{answered}") == [above, *own]


def test_an_unannounced_answer_is_known_by_its_colour(read):
    asked = f'<p>{OLD}</p><p>Who pays? <span style="color:red">The office does.</span></p>'
    page = f"<p>Good news.</p><p>{lines(HEADER)}</p>{asked}"
    assert read(page, subtype="html") == ["Good news.", "The office does."]


FORWARDS = {
    "thunderbird": "<div class=moz-forward-container><br>-------- Forwarded Message --------"
    + rows(("Subject:", "Sailing"), ("Date:", "Mon"), ("From:", "Bo"), ("To:", "Ann"))
    + f"<br><pre>{NEW}</pre></div>",
    "apple": f'<div><br>Begin forwarded message:<br></div><blockquote type="cite">{lines(HEADER)}'
    f'</blockquote><blockquote type="cite">{NEW}{HISTORIES["gmail"]}</blockquote>',
    "mac": '<blockquote type="cite"><div>Begin forwarded message:</div><br>'
    + "".join(f"<div>{lines(field)}<br></div>" for field in HEADER.splitlines())
    + f"<br><div>{NEW}</div></blockquote>",
    "netease": f"<p>-------- 转发邮件信息 --------<br>{lines(HEADER)}</p>{NEW}",
    **{name: HISTORIES[name].replace(OLD, NEW) for name in ("outlook", "foxmail", "qq")},
}


@pytest.mark.parametrize("forward", FORWARDS)
@pytest.mark.parametrize(("above", "below"), [("", ""), (MORE, ""), (CLAUSE, MORE)])
def test_a_forward_is_read_with_any_comment_on_it(read, forward, above, below):
    page = f"<p>{above}</p>{FORWARDS[forward]}<p>{below}</p>".replace("ann@example.com", "")
    assert read(page, "Fwd: Sailing", subtype="html") == [*filter(None, (above, NEW, below))]


@pytest.mark.parametrize(
    "signature", ["-- \nAnn Ross\nWe sail every day.", "Best,\nAnn", "Ann", "Sent from my iPhone"]
)
@pytest.mark.parametrize("postscript", ["P.S. Bring a coat.", "PS Bring Coats", "又及：请带外套。"])
def test_a_postscript_below_the_signature_is_kept(read, signature, postscript):
    assert " ".join(read(f"{NEW}\n\n{signature}\n\n{postscript}\n\n{ON}\n> {OLD}")) == (
        f"{NEW} {postscript}"
    )


@pytest.mark.parametrize("name", ['class="gmail_signature"', 'id="Signature"'])
def test_a_marked_signature_is_left_out_but_not_a_message_typed_into_it(read, name):
    card = "<div>Uist Ferries Ltd</div><div>1 Pier Road, Oban</div>"
    assert read(f"<div>{NEW}</div><div {name}>{card}</div>", subtype="html") == [NEW]
    assert read(f"<div {name}><div>{NEW}</div></div>", subtype="html") == [NEW]


def test_flowed_lines_are_joined_at_each_depth(read):
    body = "Begin forwarded message:\n\n> From: Bo\n> Subject: S\n>\n> 渡轮改在五 \n> 月九日。\n"
    flowed = {"format": "flowed", "delsp": "yes"}
    assert read(body, "Fwd: S", params=flowed) == ["渡轮改在五月九日。"]


@pytest.mark.parametrize(
    ("above", "answered", "own"),
    [
        (f"{NEW} Other answers inline.", f"{OLD}\n\nWho pays?\n{MORE}\n\nBo", [NEW, MORE]),
        ("Answers inline.", f"{OLD}\n\nThe ferry sails on 9 May.", ["The ferry sails on 9 May."]),
        ("Answers inline.", "Boat 1 sails on 8 May.\nBoat 2 sails on 9 May.", ["Boat 1", "Boat 2"]),
        ("Answers inline.", f"Is it on 2 May?\n> {NEW}\n\nWho pays?\n>> {MORE}", [NEW, MORE]),
        ("Answers inline.", f"Who pays?\n[Ann] {MORE}\n\nOn 2 May?\nNo. {NEW}", [MORE, NEW]),
        ("Answers inline.", f"{OLD}\n[Ann] {NEW} {MORE}\n{CLAUSE}", [NEW, MORE, CLAUSE]),
        (f"Thanks for the comments. In line with them: {NEW}", OLD, [NEW]),
        (f"The notes say the days in red are full. {NEW}", OLD, [NEW]),
    ],
    ids=range(8),
)
def test_answers_are_read_and_the_old_date_is_not(read, above, answered, own):
    text = " ".join(read(f"{above}\n\n{HEADER}\nHi Ann,\n\nTwo things.\n\n{answered}"))
    assert [words for words in own if words not in text] == []
    assert "2 May" not in text and not text.endswith("Bo")


def test_an_unmarked_blockquote_below_the_signature_is_history(read):
    page = f"<p>{NEW}</p><p>Thanks,<br>Ann</p><blockquote>{OLD}</blockquote>"
    assert read(page, subtype="html") == [NEW]


def test_a_message_above_the_threads_own_history_was_pasted(read):
    found = read(f"Look.\n\n{PASTED}\n{CLAUSE}\n\n{MORE}\n\n{HEADER}\n{OLD}")
    assert found == ["Look.", CLAUSE, MORE]


def test_a_reply_with_a_new_subject_still_has_history(read):
    body = f"The times are below.\n\n{NEW}\n\nRegards,\nAnn\n\n{HEADER}\n{OLD}"
    assert read(body, "Re: New timetable") == ["The times are below.", NEW]


@pytest.mark.parametrize("lead", ["Answers inline.", "Please see below."])
def test_the_first_writers_colours_do_not_pass_for_the_answers(read, lead):
    asked = '<p>Two things.</p><p style="color:red">This is urgent.</p><p>Who pays?</p>'
    page = f"<p>{lead}</p><p>{lines(HEADER)}</p>{asked}<p>{MORE}</p>"
    assert read(page, subtype="html")[-1] == MORE


@pytest.mark.parametrize(
    "separator",
    [b"From \r\n", b"From - \n", b"From a@b Fri Apr 11 15:36:11 2025\n>From - Sat Apr 12 2025\n"],
)
def test_every_message_of_a_thunderbird_mailbox_is_read_but_the_deleted(said, separator):
    statuses = {NEW: b"0001", OLD: b"0009", MORE: b"0010"}
    box = b"".join(
        separator + b"X-Mozilla-Status: " + status + b"\n" + bytes(message(body)) + b"\n"
        for body, status in statuses.items()
    )
    assert said(box, "mbox") == [NEW, MORE]


def test_the_folder_that_apple_mail_exports_is_read(said, tmp_path):
    (tmp_path / "mbox").write_bytes(b"From - \n" + bytes(message(f"{NEW}\n\n{ON}\n> {OLD}")))
    assert [said(path) for path in nutgraf.files.list_folder(tmp_path).files] == [[NEW]]


def test_samsungs_history_goes_though_its_plain_version_has_no_line_breaks(read):
    whole = f"{NEW}\nSent from my Galaxy\n-------- Original message --------\n{HEADER}\n{OLD}"
    assert read(whole.replace("\n", ""), page=lines(whole)) == [NEW]


@pytest.mark.parametrize("gap", [" ", "\n"])
def test_the_address_that_gmail_adds_to_a_link_goes_and_a_typed_one_stays(read, gap):
    plan, typed = "https://example.com/plan?a=1&b=2", "https://example.com/map"
    page = (
        f'See <a href="{html.escape(plan)}" target="_blank">the plan</a> and '
        f'&lt;<a href="{typed}">{typed}</a>&gt; today.'
    )
    body = f"See the plan{gap}<{plan}> and <{typed}> today."
    assert read(body, page=page) == [f"See the plan and <{typed}> today."]


@pytest.mark.parametrize(
    "body",
    [
        f"You don't often get email from ann@example.com. Learn why this is important\n\n{NEW}",
        f"{NEW}\n\nThanks, Ann",
        f"{NEW}\n\nAnn Ross, PhD\nHead of Routes\n555-0100",
        f"{NEW}\n\nAnn Ross | Routes",
        f"{NEW}\n\nRespectfully,\nA. Ross",
        f"{NEW}\n\n敬祝 順心\n王芳 敬上",
    ],
)
def test_what_stands_around_the_words_of_a_message_goes(read, body):
    assert read(body) == [NEW]


@pytest.mark.parametrize(
    "last", ["Thanks, Cy", "Ann, Bo and Cy will sail.", "Thank you.\n\n17 April Launch"]
)
def test_a_last_line_that_says_something_is_no_signature(read, last):
    assert read(f"{NEW}\n\n{last}") == [NEW, last.rpartition("\n")[2]]


@pytest.mark.parametrize(
    ("line", "answers"),
    [("AR: The council pays.", ["The council pays."]), ("AR: could you ask?", []), ("CO: Bo.", [])],
)
def test_an_answer_after_the_writers_initials_needs_no_announcement(read, line, answers):
    assert read(f"{MORE}\n\n{HEADER}\n{OLD}\n\nWho pays?\n{line}") == [MORE, *answers]


def test_a_word_that_begins_like_a_month_is_no_date(said):
    body = f"Answers inline.\n\n{HEADER}\nTwo things.\n\nWe clean 2 Decks.\n\nWe clean 3 Markers."
    assert "We clean 2 Decks." in said(bytes(message(body)), "eml")
