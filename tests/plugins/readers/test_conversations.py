"""Chats, transcripts and mail threads, saved or pasted as plain text."""

import textwrap

import pytest

import nutgraf

TURNS = [
    ("Ann Ross", "The night ferry is cancelled."),
    ("Bo Li", "When is the next one"),
    ("Ann Ross", "It leaves at 6:30, if the wind drops."),
    ("Bo Li", "I will book two seats."),
]
CHATS = {
    "whatsapp-android": "12/03/2024, 09:1{n} - {name}: {words}\n",
    "whatsapp-us": "3/12/24, 9:1{n}\u202fPM - {name}: {words}\n",
    "whatsapp-ios": "[12.03.24, 09:1{n}:05] {name}: {words}\n",
    "whatsapp-web": "[09:1{n}, 12/03/2024] {name}: {words}\n",
    "telegram": "{name}, [12.03.2024 09:1{n}]\n{words}\n\n",
    "slack": "{name}  9:1{n} AM\n{words}\n",
    "slack-brackets": "{name}  [9:1{n} AM]\n{words}\n\n",
    "discord": "{name} — Today at 9:1{n} AM\n{words}\n",
    "discord-export": "[3/12/2024 9:1{n} AM] {name}\n{words}\n\n",
    "irc": "[09:1{n}] <{name}> {words}\n",
    "line": "09:1{n}\t{name}\t{words}\n",
    "zoom": "09:1{n}:05 From {name} to Everyone:\n\t{words}\n",
    "zoom-old": "09:1{n}:05\t From  {name} : {words}\n",
    "zoom-captions": "[{name}] 09:1{n}:05\n{words}\n\n",
    "otter": "{name}  0:1{n}\n{words}\n\n",
    "rev": "{name} (00:1{n}):\n{words}\n\n",
    "qq": "2024-03-12 09:1{n}:05 {name}(10001)\n{words}\n\n",
    "wechat": "{name} 2024/3/12 9:1{n}\n{words}\n\n",
    "dated-label": "2024-03-12 09:1{n} {name}: {words}\n",
    "teams": "0:0:{n}.0 --> 0:0:{n}.900\n{name}\n{words}\n",
}


def turns_of(text):
    blocks = nutgraf.Pipeline().read(text).blocks
    return [(block.speaker, text[block.start : block.end]) for block in blocks]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"], ids=["lf", "crlf"])
@pytest.mark.parametrize("program", CHATS)
def test_a_chat_reads_as_turns(program, line_end):
    text = "".join(
        CHATS[program].format(n=n, name=name, words=words) for n, (name, words) in enumerate(TURNS)
    )
    assert turns_of(text.replace("\n", line_end)) == TURNS


def test_what_the_program_wrote_into_a_chat_is_left_out(said):
    lines = [
        "Messages and calls are end-to-end encrypted. Tap to learn more.",
        "+44 7700 900123: It sails. <This message was edited>",
        "mum ❤: <Media omitted>",
        "mum ❤: \u200eimage omitted",
        "mum ❤: This message was deleted",
        "mum ❤: IMG-2024-WA01.jpg (file attached)\nOur boat.",
        "Bo left",
        "小林: 好的[捂脸]明天见",
    ]
    text = "".join(f"12/03/2024, 09:10 - {line}\n" for line in lines)
    assert said(text) == ["It sails.", "Our boat.", "好的 明天见"]


@pytest.mark.parametrize(
    "text",
    [
        "09:00 Welcome\n09:30 Fares\n10:00 Coffee\n10:30 Routes\n11:00 Coffee\n",
        "Doors open 9:00\nBring a ticket.\nDoors open 18:00\nBring a coat.\n",
        "[09:10] The alarm went off.\n[09:25] We restarted the pump.\n",
        "0:00 Intro\n2:10 The engine\n7:45 The bridge\n",
        "Monday 9:00\nWe sail north.\nTuesday 9:00\nWe sail south.\nMonday 18:00\nWe rest.\n",
        "2024-03-12 09:10:05 ERROR: pump 2 stopped\n2024-03-12 09:10:09 ERROR: pump 3 stopped\n",
        "12/03/2024, 09:10 - The pump stopped.\n12/03/2024, 09:25 - We mended it.\n",
        "John 3:16\nIt is often quoted.\n\nJohn 11:35\nIt is the shortest verse.\n",
        "11:45 a.m.\nIt sank.\n\n1:10 p.m.\nAll are safe.\n\n2:00 p.m.\nIt is raised.\n",
        "09:00 Break\nTea is served.\n10:00 Fares\nAnn speaks.\n11:00 Break\nMore tea.\n",
        "From: the pier\nTo: the island\nThanks\nto the tide it is quick.\n",
    ],
)
def test_times_and_labels_of_other_kinds_are_kept(said, text):
    assert [c for c in "".join(said(text)) if c.isalnum()] == [c for c in text if c.isalnum()]


@pytest.mark.parametrize(
    "cue",
    [
        "[00:0{0}.000 --> 00:0{1}.000]  {2}\n",
        "[00:00:0{0}.000 --> 00:00:0{1}.000]   {2}\n",
        "[{0}.00s -> {1}.00s] {2}\n",
        "0:0{0}\n{2}\n",
        "[00:00:0{0}] {2}\n",
        "(00:0{0}) {2}\n",
        "00:0{0} {2}\n",
        "{1}\n00:00:0{0},000 --> 00:00:0{1},000\n{2}\n\n",
    ],
)
def test_a_sentence_runs_on_across_the_times_of_a_transcript(cue):
    parts = ["The ferry leaves for", "Uist at 10:15.", "It docks at six."]
    found = nutgraf.sentences("".join(cue.format(n, n + 1, part) for n, part in enumerate(parts)))
    assert [s.text for s in found] == ["The ferry leaves for Uist at 10:15.", "It docks at six."]
    assert [s.times[0] for s in found] == [0, 2]


def test_the_title_above_a_transcript_is_kept(said):
    text = "Night ferry\n\n0:00\nIt leaves\n0:02\nat ten.\n"
    assert said(text) == ["Night ferry", "It leaves at ten."]


FOOTERS = [
    "CONFIDENTIALITY NOTICE: The contents of this message are for the intended recipient only.",
    "The information in this e-mail may be privileged. Any distribution or copying of it is "
    "strictly prohibited.",
    "Ferries Ltd is registered in Scotland. Registered office: 1 Pier Road, Oban.",
    "Please consider the environment before printing this email.",
    "本邮件及其附件含有保密信息。如果您错收了本邮件，请立即通知发件人并删除本邮件。",
    "Sent from my iPhone",
    "-- \nAnn Ross\nWe sail every day of the year.",
    "Kind regards,\n\nAnn Ross\nHead of Fares | Ferries Ltd.\nT: +44 1631 500000",
]
OPENINGS = [
    "-----Original Message-----\nFrom: Bo\nSent: Monday\nTo: Ann\nSubject: Fares\n\n",
    "________________________________\nFrom: Bo <bo@example.com>\nSent: 4 March 2024 09:12\n"
    "To: Ann;\n Cy\nSubject: RE: Fares\n\n",
    "---------- Forwarded message ---------\nFrom: Bo\nDate: Mon\nSubject: Fares\nTo: Ann\n\n",
    "发件人：李波\n发送时间：2024年3月4日 9:12\n收件人：安\n主题：票价\n\n",
    "On Mon, Mar 4, 2024 at 9:12 AM Bo Li <bo@example.com>\nwrote:\n\n> ",
    "在 2024年3月4日 09:12，李波 写道：\n> ",
]


@pytest.mark.parametrize("footer", FOOTERS, ids=range(len(FOOTERS)))
@pytest.mark.parametrize("opening", OPENINGS, ids=range(len(OPENINGS)))
def test_a_mail_thread_reads_as_what_its_writers_said(said, opening, footer):
    footer = footer if "\n" in footer else textwrap.fill(footer, 60)
    text = f"Hi Bo,\n\nThe fare stays the same.\n\n{footer}\n\n{opening}Will the fare rise?\n"
    assert said(text) == ["The fare stays the same.", "Will the fare rise?"]


@pytest.mark.parametrize(
    "body",
    [
        "Thanks!\nThe fare stays the same.",
        "It stays.\n\nThanks.\nAlso, the pier is shut on Monday.",
        "This email is confidential, so I ask you to delete it.",
        "Open points\n--\nThe pier is shut on Monday.",
        "It stays.\n\nThanks!\n\nAction items:\n- Bo books the pier",
    ],
)
def test_what_only_looks_like_a_footer_is_kept(said, body):
    found = " ".join(said(f"Hi Bo,\n\n{body}\n"))
    for line in body.split("\n"):
        assert line.strip("- ") in found or line.startswith("Thanks")


def test_the_subject_is_the_title_and_a_postscript_is_prose(outline):
    text = "From: Ann\nTo: Bo\nSubject: Fares\n\nThey stay.\n\nBest,\nAnn\n\nP.S. Bring a coat.\n"
    assert outline(text) == [
        ("title", "Fares"),
        ("paragraph", "They stay."),
        ("paragraph", "P.S. Bring a coat."),
    ]


def test_stickers_are_left_out_of_a_chat_that_has_no_times(said):
    assert said("小林：[图片]\n阿青：到了[捂脸]\n小林：[表情]\n阿青：好的\n") == ["到了", "好的"]


def test_spaces_that_do_not_break_change_nothing():
    text = "".join(CHATS["slack"].format(n=1, name=name, words="Yes.") for name, _ in TURNS)
    assert turns_of(text.replace(" ", "\xa0")) == turns_of(text)


def test_the_message_that_is_answered_is_a_quotation(outline):
    text = (
        "From: Bo\nSubject: RE: Ropes\n\nAnn,\nYou may buy two.\nCheers\nBo\n\n"
        "-----Original Message-----\nFrom: Ann\nSubject: Ropes\n\nHi Bo, I need five ropes.\n"
    )
    assert outline(text)[1:] == [
        ("paragraph", "You may buy two."),
        ("quotation", "I need five ropes."),
    ]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("Hi Bo, I need ropes.", "I need ropes."),
        ("Dear Dr. Li, can you come?", "can you come?"),
        ("Hello all! The pier is shut.", "The pier is shut."),
        ("王总，您好！船已到港。", "船已到港。"),
        ("大家好，碼頭週五關閉。", "碼頭週五關閉。"),
        ("Hello Kitty bags are sold out.", "Hello Kitty bags are sold out."),
        ("你好像忘了带票。", "你好像忘了带票。"),
    ],
)
@pytest.mark.parametrize("format", ["text", "eml"])
def test_a_greeting_is_no_part_of_the_first_sentence(said, line, words, format):
    header = "From: ann@example.com\nSubject: Pier\nContent-Type: text/plain; charset=utf-8"
    assert said(f"{header}\n\n{line}\n", format) == [words]


@pytest.mark.parametrize(
    ("opening", "closing"),
    [
        (
            "主题：{}\n\n各位同事：\n\u3000\u3000大家好！",
            "\u3000\u3000特此通知。\n港务部\n2026年5月6日",
        ),
        ("主旨：{}\n親愛的同仁：", "謝謝！\n港務部\n115年5月6日"),
        ("{}\n全体员工：", "港务部\n二〇二六年五月六日"),
        ("Subject: {}\n\nDear all,", "Regards,\nAnn"),
    ],
)
def test_a_notice_has_a_title_and_no_courtesies(outline, opening, closing):
    text = f"{opening.format('码头维修')}\n\u3000\u3000码头周五关闭。\n{closing}\n"
    assert outline(text) == [("title", "码头维修"), ("paragraph", "码头周五关闭。")]


def test_a_date_that_a_notice_leads_up_to_is_kept(said):
    assert said("各位同事：\n停航时间如下：\n北岛航线\n2026年5月6日\n")[-1] == "2026年5月6日"
