import pytest

import nutgraf

SRT = """1
00:00:01,000 --> 00:00:02,500
- The ferry <i>leaves</i>
the pier

2
00:00:02,500 --> 00:00:04,000
{\\an8}at ten. [horn] It docks
3
01:00:04,000 --> 01:00:05,250
(waves crash)
"""
VTT = """WEBVTT - Hidden words

NOTE Hidden words.

STYLE
::cue { color: red }

intro
00:01.000 --> 00:02.000 align:start
<v Ann>Fish &amp; chips

00:02.000 --> 00:03.000
<v Ann>are <c.loud>sold</c> here

00:03.000 --> 00:04.000
<v Bo>Good.</v>
"""


def one_a_second(*texts):
    return "".join(f"00:{n:02}.000 --> 00:{n + 1:02}.000\n{t}\n\n" for n, t in enumerate(texts))


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_sentences_run_across_cues_and_keep_their_times(line_end):
    found = nutgraf.sentences(SRT.replace("\n", line_end), format="srt")
    assert [(sentence.text, sentence.times) for sentence in found] == [
        ("The ferry leaves the pier at ten.", (1, 4)),
        ("It docks", (2.5, 4)),
    ]


def test_a_new_voice_starts_a_new_turn(said):
    assert said(VTT, "vtt") == ["Fish & chips are sold here", "Good."]
    assert [b.speaker for b in nutgraf.Pipeline().read(VTT, format="vtt").blocks] == ["Ann", "Bo"]


def test_rolling_captions_say_each_line_once(said):
    rolling = one_a_second(" \nthe ferry<00:00.500><c> leaves</c>", "the ferry leaves\nat ten")
    assert said(rolling, "vtt") == ["the ferry leaves at ten"]


def test_speech_without_punctuation_comes_in_short_stretches(said):
    lines = [f"and then the ferry number {n} left" for n in range(40)]
    found = said(one_a_second(*lines), "vtt")
    assert " ".join(found) == " ".join(lines)
    assert max(map(len, found)) < 150


def test_chinese_one_a_second(said):
    assert said(one_a_second("渡轮每晚", "十点起航。"), "srt") == ["渡轮每晚十点起航。"]
    assert said(one_a_second("渡轮起航了", "我们回家吧"), "srt") == ["渡轮起航了 我们回家吧"]


def test_text_without_cues_is_refused():
    with pytest.raises(nutgraf.NutgrafError, match="no subtitles"):
        nutgraf.sentences("It sails.", format="srt")


@pytest.mark.parametrize("rows", [2, 3, 4])
def test_captions_that_roll_up_are_read_once(said, rows):
    lines = ["THE FERRY", "LEAVES THE PIER", "AT TEN.", "IT DOCKS", "AT SIX."]
    shown = ["\n".join(lines[max(0, end - rows) : end]) for end in range(1, 6)]
    assert said(one_a_second(*shown), "vtt") == [
        "THE FERRY LEAVES THE PIER AT TEN.",
        "IT DOCKS AT SIX.",
    ]


def test_of_two_languages_the_one_on_top_is_read(said):
    pairs = [("The ferry leaves", "渡轮十点"), ("at ten.", "起航。"), ("It docks.", "它靠岸了。")]
    english = one_a_second(*(f"{top}\n{below}" for top, below in pairs))
    assert said(english, "srt") == ["The ferry leaves at ten.", "It docks."]
    chinese = one_a_second(*(f"{top}\n{below}" for below, top in pairs), "OK.")
    assert said(chinese, "srt") == ["渡轮十点起航。", "它靠岸了。", "OK."]


def test_a_latin_line_in_chinese_subtitles_is_no_translation(said):
    text = one_a_second("这艘船叫\nCatamaran。", "它很快。", "票价不高。", "大家都坐。")
    assert said(text, "srt")[0] == "这艘船叫Catamaran。"


def test_a_translation_may_be_a_cue_of_its_own(said):
    pairs = [("渡轮十点", "The ferry leaves"), ("起航。", "at ten.")]
    text = "".join(
        f"00:0{n}.000 --> 00:0{n + 1}.000\n{line}\n\n" for n in (0, 1) for line in pairs[n]
    )
    assert said(text, "srt") == ["渡轮十点起航。"]


def test_live_captions_that_grow_are_read_once(said):
    text = one_a_second("the ferry", "the ferry leaves", "the ferry leaves Uist\nat ten.")
    assert said(text, "vtt") == ["the ferry leaves Uist at ten."]


def test_the_name_of_an_account_does_not_land_in_a_sentence(said):
    lines = ["jsmith42: We should not", "jsmith42: sign it yet.", "iPhone de Ana: I agree."]
    cues = [f"00:0{n}.000 --> 00:0{n + 1}.000\n{line}\n\n" for n, line in enumerate(lines)]
    assert said("WEBVTT\n\n" + "".join(cues), "vtt") == ["We should not sign it yet.", "I agree."]
