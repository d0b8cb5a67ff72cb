import random

import pytest

import nutgraf
from nutgraf import files

ENGLISH = "The café on the pier opens at ten. “It is never late,” said the naïve captain."
SIMPLIFIED = "开往北岛的渡轮每晚十点起航。今年票价上涨了，岛上的居民并不满意。"
TRADITIONAL = "開往北島的渡輪每晚十點起航。今年票價上漲了，島上的居民並不滿意。"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *((ENGLISH, name) for name in ("utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252")),
        *((SIMPLIFIED, name) for name in ("utf-8", "utf-16", "gbk", "gb18030")),
        (TRADITIONAL, "big5"),
        (TRADITIONAL + "約翰‧史密斯說：５～６€。", "cp950"),
        (TRADITIONAL + "佢哋嘅船喺度。", "big5hkscs"),
        ("Ночной паром возвращается на острова, и жители рады.", "koi8-r"),
        ("Mieszkańcy cieszą się, że prom znów pływa między wyspami.", "cp1250"),
        ("Mieszkańcy cieszą się, że prom znów pływa między wyspami.", "iso8859-2"),
        ("Το νυχτερινό πλοίο επιστρέφει στα νησιά. Άνοιξε το λιμάνι.", "cp1253"),
        ("夜行フェリーが島に戻ってきました。住民は喜んでいます。", "euc-jp"),
        *(
            (text, "cp1252")
            for text in ("It costs £5.", "Don’t go.", "½ cup of flour", "© 2020 Acme")
        ),
        ("Plain words. " * 30_000 + ENGLISH, "cp1252"),
        ("It is \x1b[31mred\x1b[0m.\x07", "ascii"),
        (ENGLISH + "\0", "utf-8"),
    ],
    ids=lambda value: ascii(value[:10]),
)
def test_the_encoding_is_worked_out(text, encoding):
    assert files.decode(text.encode(encoding)) == text


@pytest.mark.parametrize(
    ("declared", "saved", "text"),
    [
        ("iso-8859-2", "iso-8859-2", "Łódź"),
        ("iso-8859-15", "iso-8859-15", "5 €"),
        ("koi8-r", "koi8-r", "Да"),
        ("iso-8859-1", "cp1252", "“café”"),
        ("gb2312", "gbk", "朱镕基"),
        ("iso-8859-1", "utf-8", "“café”"),
    ],
)
def test_a_page_is_read_in_its_declared_charset_unless_that_is_stale(declared, saved, text):
    page = f'<meta charset="{declared}"><p>{text}</p>'.encode(saved)
    assert [sentence.text for sentence in nutgraf.sentences(page, format="html")] == [text]


@pytest.mark.parametrize("text", [ENGLISH, SIMPLIFIED])
def test_damaged_utf8_is_named_rather_than_garbled(text):
    with pytest.raises(nutgraf.NutgrafError, match="UTF-8 with a damaged byte on line 2"):
        files.decode(text.encode() + b"\n\xe9 " + text.encode())


def test_binary_data_is_refused():
    with pytest.raises(nutgraf.NutgrafError, match="binary"):
        files.decode(random.Random(0).randbytes(2000))


def test_a_named_encoding_decides():
    assert files.decode("Łódź".encode("cp1250"), "cp1250") == "Łódź"
    with pytest.raises(nutgraf.UsageError, match="unknown encoding"):
        files.decode(b"a", "klingon")


@pytest.mark.parametrize("env", [{"LANG": "C", "LC_ALL": "C"}, {"PYTHONIOENCODING": "cp1252"}])
def test_output_survives_a_narrow_console(run, env):
    done = run("sentences", stdin=SIMPLIFIED.encode("gbk"), env=env)
    assert "".join(done.stdout.split()) == SIMPLIFIED


def test_one_bad_file_does_not_stop_the_rest(run, tmp_path):
    (tmp_path / "bad.docx").write_bytes(b"no zip")
    (tmp_path / "good.txt").write_text("It \x1b[2Jsails.")
    with (tmp_path / "huge.txt").open("wb") as file:
        file.truncate(files.MAX_INPUT_SIZE + 1)
    done = run("sentences", "bad.docx", "huge.txt", "good.txt")
    assert done.returncode == 1
    assert "sails." in done.stdout and "\x1b" not in done.stdout
    assert "bad.docx: not a Word file" in done.stderr
    assert "huge.txt: larger than the limit of 128 MB" in done.stderr
