import base64
import mailbox
from email.message import EmailMessage

import pytest

import nutgraf

NEW, OLD = "The ferry now sails on 9 May.", "The ferry sails on 2 May."
FOOTER = "This e-mail is confidential. If you received it in error, please notify the sender."
ON = "On Mon, 4 Mar 2024 at 09:12, Bo Li &lt;bo@example.com&gt; wrote:"


def message(body, subject="Re: Sailing", **options):
    made = EmailMessage()
    made["From"], made["To"], made["Subject"] = "Ann <ann@example.com>", "bo@example.com", subject
    made.set_content(body, **options)
    return made


@pytest.mark.parametrize(
    "body",
    [
        f"Hi Bo,\n\n{NEW}\n\nThanks,\nAnn\n\nOn 4 Mar 2024, Bo wrote:\n> {OLD}\n>\n> Bo\n",
        f"On 4 Mar 2024, Bo wrote:\n> {OLD}\n\n{NEW}\n\n-- \nAnn\nWe sail every day.\n",
        f"> {OLD}\n{NEW}\n>> {OLD}\n",
        f"{NEW}\n\n{FOOTER}\n\n-----Original Message-----\nFrom: Bo\nSent: Mon\nTo: Ann\n\n{OLD}",
        f"{NEW}\n\nSent from my iPhone\n\nFrom: Bo\nSent: Monday\nSubject: Sailing\n\n{OLD}\n",
        f"{NEW}\n\n> On 4 Mar 2024, Bo wrote:\n>\n> {OLD}\n\n{FOOTER}\n",
        f"{NEW}\n\n------------------ 原始邮件 ------------------\n发件人: 李波\n\n{OLD}\n",
    ],
    ids=range(7),
)
def test_a_reply_reads_without_history_signature_or_footer(outline, body):
    assert outline(bytes(message(body)), "eml") == [("title", "Sailing"), ("paragraph", NEW)]


@pytest.mark.parametrize(
    "page",
    [
        f'<div dir="ltr">Hi Bo,<br><br>{NEW}<br><br>Regards,<br>Ann</div><div class="gmail_quote">'
        f"<div>{ON}<br></div><blockquote><div>{OLD}</div><ul><li>{OLD}</ul></blockquote></div>",
        f"<style>p {{margin: 0}}</style><p>{NEW}<o:p></o:p></p><p>&nbsp;</p><p>{FOOTER}</p><hr>"
        f"<div><b>From:</b> Bo<br><b>Sent:</b> Monday<br><b>Subject:</b> Sailing</div><p>{OLD}</p>",
        f"<p>{NEW}</p><div>From: Bo</div><div>Date: Monday</div><div>To: a@b</div><p>{OLD}</p>",
        f'<div style="display:none">{OLD}</div><table><tr><td><table><tr><td>{NEW}</table></table>',
    ],
    ids=["gmail", "outlook", "foxmail", "newsletter"],
)
def test_mail_that_is_only_html(said, page):
    assert said(bytes(message(page, subtype="html")), "eml") == [NEW]


@pytest.mark.parametrize(
    "forwarded",
    [
        f"---------- Forwarded message ---------\nFrom: Bo\nDate: Mon\nSubject: S\n\n{NEW}\n\n"
        f"On 4 Mar 2024, at 09:12, Cy wrote:\n> {OLD}\n",
        f"Begin forwarded message:\n\n> From: Bo\n> To: Ann\n> Subject: S\n>\n> {NEW}\n>> {OLD}\n",
        f"From: Bo\nSent: Mon\nTo: Ann\n\n{NEW}\n\nFrom: Cy\nSent: Sun\nTo: Bo\n\n{OLD}\n",
        None,
    ],
    ids=["gmail", "apple", "outlook", "attached"],
)
def test_what_is_forwarded_is_read(said, forwarded):
    sent = message(f"See below.\n\n{forwarded or ''}", "Fwd: Re: Sailing")
    if not forwarded:
        sent.add_attachment(message(f"{NEW}\n\n> {OLD}\n"))
    assert said(bytes(sent), "eml") == ["See below.", NEW]


def test_a_quotation_in_a_first_message_is_kept(said):
    assert said(bytes(message(f"They write:\n\n> {OLD}\n", "Sailing")), "eml")[1:] == [OLD]


@pytest.mark.parametrize("plain", [NEW, "", "Please view this message in your browser."])
def test_one_version_is_read_and_no_attachment(said, plain):
    sent = message(plain)
    sent.add_alternative(f"<p>{NEW}</p>", subtype="html")
    sent.add_attachment(OLD, filename="old.txt")
    sent.add_attachment(b"\x89PNG", maintype="image", subtype="png")
    assert said(bytes(sent), "eml") == [NEW]


@pytest.mark.parametrize("transfer", ["base64", "quoted-printable", "8bit"])
@pytest.mark.parametrize(
    ("encoding", "declared"), [("utf-8", "utf-8"), ("gbk", "gb2312"), ("utf-8", "x-unknown")]
)
def test_encodings(outline, transfer, encoding, declared):
    text = "渡輪改在五月九日起航，请通知大家。"
    data = bytes(message(text, "回复：起航", charset=encoding, cte=transfer))
    data = data.replace(f'charset="{encoding}"'.encode(), f'charset="{declared}"'.encode())
    assert outline(data, "eml") == [("title", "起航"), ("paragraph", text)]


def test_flowed_lines_are_joined(said):
    body = "The fer \nry leaves  \nUist at ten.\n-- \nAnn sails daily.\n"
    sent = message(body, params={"format": "flowed", "delsp": "yes"})
    assert said(bytes(sent), "eml") == ["The ferry leaves Uist at ten."]


def test_a_mailbox_reads_each_message_once(outline, tmp_path):
    box = mailbox.mbox(tmp_path / "inbox.mbox")
    box.add(message(f"{OLD}\n\nFrom then on it is daily.", "Sailing"))
    box.add(message(f"{NEW}\n\n> {OLD}"))
    box.add(message("They stay.", "Fares"))
    box.close()
    assert [text for _, text in outline(tmp_path / "inbox.mbox")] == [
        *("Sailing", OLD, "From then on it is daily.", NEW),
        *("Fares", "They stay."),
    ]


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"It sails.", "not an e-mail"),
        (b"Content-Type: multipart/encrypted; boundary=a\n\n--a--", "encrypted"),
        (b"Content-Type: message/rfc822\n\n" * 5000, "nested too deeply"),
    ],
    ids=["text", "encrypted", "nested"],
)
def test_an_unreadable_message_says_what_it_is(data, reason):
    with pytest.raises(nutgraf.NutgrafError, match=reason) as raised:
        nutgraf.sentences(data, format="eml")
    assert not isinstance(raised.value, nutgraf.PluginError)


@pytest.mark.parametrize(
    "body",
    [
        f"Here is the trip.\n\nFrom: Oban\nTo: Uist\nDate: 9 May\n\n{NEW}",
        f"On 3 May 2019 the inspector wrote:\n\n{NEW}",
        f"MEMO\n\nTo: All\nFrom: The captain\nSubject: Sailing\n\n{NEW}",
        "It is settled.\n\nThanks!\nFare: $12",
    ],
    ids=["itinerary", "lead-in", "memo", "value"],
)
def test_what_only_looks_like_history_or_a_signature_is_kept(said, body):
    assert said(bytes(message(body, "Sailing")), "eml")[-1] == body.rpartition("\n")[2]


HEADER = "From: Bo\nSent: Monday\nTo: Ann\nSubject: Sailing\n\n"


@pytest.mark.parametrize(
    "body",
    [
        f"{NEW}\n\n差出人: Bo\n送信日時: 2024年3月4日 9:12\n宛先: Ann\n件名: Sailing\n\n{OLD}",
        f"{NEW}\n\nОт: Bo\nОтправлено: 4 марта 2024 г.\nКому: Ann\nТема: Sailing\n\n{OLD}",
        f"{NEW}\n\n---- On Mon, 04 Mar 2024 09:12:00 +0000 Bo wrote ----\n\n{OLD}",
        f"{NEW}\n\nDen mån 4 mars 2024 kl 09:12 skrev Bo <bo@example.com>:\n\n> {OLD}",
        f"Bo wrote:\n> {OLD}\n\n{NEW}",
        f"{NEW}\n\nann@example.com\n\n{HEADER}{OLD}",
        f"{NEW}\n[cid:a.png]\n\n{'_' * 47}\nCrew mailing list\nTo unsubscribe send an email",
        NEW.replace("ferry", "ferry<https://example.com/ferry>"),
        f"{HEADER}{OLD} [Ann] {NEW}\nAnn: book the hall.",
        f"-- \nAnn\n\n> {OLD}\n\n{NEW}",
        f"{NEW}\n\nAnn\nHarbour Master | Uist Ferries\nT: +44 20 7946 0000",
        f"{NEW}\n\n{FOOTER}\n\nWe cannot accept liability for any damage.",
        f"{NEW}\n\n-----邮件原件-----\n发件人: 李波\n主题: 渡轮\n\n{OLD}",
        f"{NEW}\n\nAm 4. März 2024 um 09:12 Uhr schrieb Bo <\nbo@example.com>:\n\n> {OLD}",
    ],
    ids=range(14),
)
def test_other_programs_replies_read_as_the_new_words_alone(said, body):
    assert said(bytes(message(body)), "eml") == [NEW]


@pytest.mark.parametrize(
    ("body", "own"),
    [
        (f"See my answers inline.\n\n{HEADER}{OLD}\nAnn: {NEW}", NEW),
        (f"My answers are in red.\n\n{HEADER}When?\n\n{NEW}", NEW),
        (f"回复见下。\n\n{HEADER}{OLD}\n【Ann】改到九日。", "改到九日。"),
        ("Good news.\n\n>90% of the seats are sold.", ">90% of the seats are sold."),
        ("It is off.\n\nThanks\nDeadline is Friday", "Deadline is Friday"),
        ("收到。\n\n谢谢\n明天九点到码头", "明天九点到码头"),
        (f"See the chart in red.\n\n{HEADER}{OLD}", "See the chart in red."),
        ("We meet.\n\nFrom: 10:00\nTo: 12:00\nSubject: Fares\n\nBring a coat.", "Bring a coat."),
        ("The one who steers is:\nAnn", "Ann"),
    ],
    ids=range(9),
)
def test_the_writers_own_words_are_never_taken_for_history_or_a_signature(said, body, own):
    text = " ".join(said(bytes(message(body)), "eml"))
    assert own in text
    assert OLD not in text


@pytest.mark.parametrize("charset", ["utf-8", "gb2312"])
def test_a_message_may_be_a_str(said, charset):
    text = f"Subject: 渡轮\nContent-Type: text/plain; charset={charset}\n\n渡轮改到九日。\n"
    assert said(text, "eml") == said(text.encode(charset), "eml") == ["渡轮改到九日。"]


@pytest.mark.parametrize("is_encoded", [True, False])
def test_a_subject_may_be_in_a_superset_of_its_charset(outline, is_encoded):
    subject = "回复：朱镕基的行程".encode("gbk")
    subject = b"=?gb2312?B?%s?=" % base64.b64encode(subject) if is_encoded else subject
    data = b"Subject: %s\nContent-Type: text/plain; charset=gb2312\n\n> Old.\nNew." % subject
    assert outline(data, "eml") == [("title", "朱镕基的行程"), ("paragraph", "New.")]


def test_a_message_may_be_saved_as_utf16(said):
    assert said(f"Subject: Sailing\r\n\r\n{NEW}\r\n".encode("utf-16"), "eml") == [NEW]


def test_a_slogan_that_ends_a_signature_is_left_out(said):
    card = "Ann Ross\nHarbour Master\nUist Ferries Ltd\nFollow us on the radio!"
    assert said(bytes(message(f"{NEW}\n\nRegards,\n{card}\n")), "eml") == [NEW]


@pytest.mark.parametrize(
    "opening",
    [
        "------------------&nbsp;原始邮件&nbsp;------------------\n发件人:&nbsp;李波\n\n",
        "  On Mon, Mar 4, 2024 at 9:12, Bo<bo@example.com> wrote:   ",
    ],
    ids=["qq", "yahoo"],
)
def test_a_carelessly_made_plain_version(said, opening):
    assert said(bytes(message(f"{NEW}\n\n{opening}{OLD}")), "eml") == [NEW]


def test_a_damaged_message_does_not_cost_the_mailbox(said):
    envelope = b"From ann@example.com Mon Mar  4 09:12:00 2024\nSubject: Sailing\n\n"
    data = envelope + "渡轮改到九日。".encode() + b"\xff\n\n" + envelope + NEW.encode()
    first, *_, last = said(data, "mbox")
    assert (first[:7], last) == ("渡轮改到九日。", NEW)


@pytest.mark.parametrize("line_end", [b"\n", b"\r\n", b"\r", b" \n"])
def test_a_mailbox_reads_the_same_however_its_lines_end(said, line_end):
    one = b"From - 9:00\nSubject: A\nContent-Transfer-Encoding: base64\n\nU2hpcHMgc2FpbC4=\n\n"
    other = b"From - 9:05\nSubject: B\n\nPiers rot.\n"
    box = (one + other).replace(b"\n", line_end).replace(b"\n \n", b"\n\n")
    assert said(box, "mbox") == ["Ships sail.", "Piers rot."]


@pytest.mark.parametrize(
    ("kind", "parts"),
    [
        ("alternative", {"text/plain": "", "text/html": "<p>{}</p>", "text/calendar": "BEGIN"}),
        ("alternative", {"text/plain": "{}", "text/calendar": "BEGIN"}),
        ("alternative", {"text/plain": "{}", "text/html": ""}),
        ("related", {"image/png": "x", "text/html": "<p>{}</p>"}),
        ("mixed", {}),
    ],
)
def test_the_text_is_found_among_parts_that_show_nothing(said, kind, parts):
    text = "The browser update ships on Monday."
    body = "".join(f"--b\nContent-Type: {name}\n\n{part}\n" for name, part in parts.items())
    body = f"{body}--b--\n" if parts else "{}"
    header = f"From: ann@example.com\nContent-Type: multipart/{kind}; boundary=b\n\n"
    assert said(header + body.format(text), "eml") == [text]


def test_a_price_is_no_part_of_a_signature(said):
    body = f"{NEW}\n\nThanks!\n\nAcme Ltd, £40k\n"
    assert "Acme Ltd, £40k" in said(bytes(message(body)), "eml")
