"""What mail systems add to a message is left out, and a writer who sounds like them is not."""

import textwrap
from email.message import EmailMessage

import pytest

import nutgraf

NEW, MORE = "The ferry now sails on 9 May.", "Bring the timetable."
SIGNATURE = "Regards,\nAnn Ross\nHead of Fares"
BANNER = "CAUTION: This email originated from outside.\nDo not click links or open attachments."
ZOOM = """\
Join Zoom Meeting
https://us02web.zoom.us/j/5550100123?pwd=abc

Meeting ID: 555 010 0123
Passcode: 4mDq2x

---

One tap mobile
+15550100100,,5550100123# US (San Jose)

Dial by your location
        +1 555 010 0100 US Toll-free
• +44 555 010 0100 United Kingdom
Find your local number: https://us02web.zoom.us/u/abc
"""
#: Sentences of a writer's, each on two subjects that notices have too.
LOOK_ALIKES = [
    "Our registered office moves, but we stay registered in England.",
    "Caution: do not open any attachment in a message from Payroll.",
    "If you received it by mistake, delete it.",
    "The draft is intended only for the board, so delete it after the meeting.",
    "Customers cannot unsubscribe, because the page to manage your preferences is down.",
    "External auditors come on Monday, so do not open any attachments from their old address.",
    "上周的报价单误收了，请通知发件人重新发送。",
]
#: These are notices wherever a system may put one.
FOOTERS = [
    "This e-mail is confidential. If you received it in error, please notify the sender.",
    "If you are not the intended recipient, any disclosure is strictly prohibited.",
    "Any views expressed are those of the author and do not necessarily represent the firm.",
    "Ferries Ltd is registered in England under company number 01234567.",
    "You are receiving this because you were mentioned. Reply to it, or unsubscribe.",
    "Unsubscribe | Manage your preferences",
    "本邮件含有保密信息。如果您错收了本邮件，请通知发件人。",
]
#: These are notices only below a signature.
SMALL_PRINT = [
    "This message is for information purposes only.",
    "This is an automated message. Please do not reply.",
    "This email has been scanned by our gateway.",
    "本邮件仅供参考，不构成任何建议。",
]


def said(body, newline=b"\n"):
    made = EmailMessage()
    made["From"], made["Subject"] = "Ann Ross <ann@example.com>", "Re: Sailing"
    made.set_content(body, cte="8bit")
    data = bytes(made).replace(b"\n", newline)
    return [each.text for each in nutgraf.sentences(data, format="eml")]


@pytest.mark.parametrize(
    "body",
    [
        f"{NEW}\n\n{'_' * 80}\nMicrosoft Teams Need help?\nJoin the meeting now\n{'_' * 32}\n"
        f"Dial in by phone\n{'_' * 80}\n",
        f"-::~:~::~:~::-\nJoin with Google Meet.\n\nDo not edit this.\n-::~:~::~:~::-\n\n{NEW}",
        f"{NEW}\n\n{ZOOM}",
        f"-----BEGIN PGP SIGNED MESSAGE-----\nHash: SHA256\n\n{NEW}\n\n- -- \nAnn\n"
        "-----BEGIN PGP SIGNATURE-----\n\niQEzBAEB\n=abcd\n-----END PGP SIGNATURE-----\n",
        f"{NEW}\n\n>>> Bo Li <bo@example.com> 3/4/2024 9:12 AM >>>\nIt sails on 2 May.\n",
        f"CAUTION: This is an external message. Do not click links.\n\n{NEW}",
        f"【外部邮件】此邮件来自公司外部，请勿点击链接。\n\n{NEW}",
        f"ZjQcmQRYFpfptBannerStart\nAn Untrusted Sender\nZjQcmQRYFpfptBannerEnd\n{NEW}",
        f"{NEW}\n\nRegards,\nAnn\n\nRegistered in England. Company number 123.\n",
    ],
    ids=["teams", "google", "zoom", "pgp", "groupwise", "banner", "chinese", "proofpoint", "firm"],
)
@pytest.mark.parametrize("newline", [b"\n", b"\r\n", b"\r"])
def test_what_programs_add_is_left_out(body, newline):
    assert said(body, newline) == [NEW]


@pytest.mark.parametrize("words", LOOK_ALIKES, ids=range(len(LOOK_ALIKES)))
@pytest.mark.parametrize(
    "form",
    [
        "{}",
        "Hi Bo,\n\n{}",
        f"{NEW}\n\n{{}}",
        f"{NEW}\n\n{{}}\n\n{MORE}",
        f"{NEW}\n\n{{}}\n\n{SIGNATURE}",
        f"{NEW}\n\nThanks!\n\nNext steps\n\n{{}}\n\n{SIGNATURE}",
        f"{NEW}\n\n{{}}\n\n{FOOTERS[0]}",
        f"{NEW}\n\n{SIGNATURE}\n\nP.S. {{}}",
    ],
    ids=["alone", "greeted", "last", "middle", "signed", "thanked", "above a footer", "postscript"],
)
def test_the_writers_own_warning_is_no_notice(form, words):
    text = " ".join(said(form.format(words)))
    assert words in text
    assert "confidential" not in text


@pytest.mark.parametrize("signature", [SIGNATURE, "Ann"])
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_whatever_the_writer_signs_is_theirs(gap, signature):
    words = "This email is confidential until the vote, and intended only for the board."
    assert said(f"{NEW}\n\n{words}{gap}{signature}") == [NEW, words]


@pytest.mark.parametrize("footer", FOOTERS, ids=range(len(FOOTERS)))
@pytest.mark.parametrize("signature", ["", SIGNATURE])
def test_a_footer_needs_no_signature_above_it(signature, footer):
    assert said(f"{NEW}\n\n{signature}\n\n{textwrap.fill(footer, 50)}") == [NEW]


@pytest.mark.parametrize("words", SMALL_PRINT, ids=range(len(SMALL_PRINT)))
def test_small_print_is_left_out_only_below_a_signature(words):
    assert said(f"{NEW}\n\n{SIGNATURE}\n\n{words}") == [NEW]
    assert said(f"{NEW}\n\nAnn\n{words}") == [NEW]
    assert " ".join(said(f"{words}\n{NEW}")) == f"{words} {NEW}"


def test_the_thanks_that_end_a_footer_are_no_sign_off():
    assert said(f"{NEW}\n\n{FOOTERS[0]}\nThank you.") == [NEW]


def test_a_message_that_follows_a_banner_with_no_gap_is_read():
    assert said(f"{BANNER}\n{NEW}\n{MORE}") == [NEW, MORE]


@pytest.mark.parametrize("words", [MORE, "555 010 0199 is my number if the call fails"])
def test_the_writer_may_go_on_below_zooms_block(words):
    assert said(f"{NEW}\n\n{ZOOM}{words}") == [NEW, words]


def test_news_of_teams_between_rules_is_read():
    news = "Microsoft Teams is down today."
    assert said(f"{'_' * 72}\n\n{news}\n\n{'_' * 72}\n") == [news]


def test_a_document_that_ends_like_a_footer_is_no_mail():
    text = f"{NEW}\n\nThe firm\n\n{LOOK_ALIKES[0]}\n"
    assert nutgraf.sentences(text, format="text")[-1].text == LOOK_ALIKES[0]
