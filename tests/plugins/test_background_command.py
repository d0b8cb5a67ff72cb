import pytest

import nutgraf


@pytest.fixture
def leases(tmp_path):
    (folder := tmp_path / "leases").mkdir()
    for number, thing in enumerate(["garden", "garage", "cellar"]):
        (folder / f"{number}.txt").write_text(f"The tenant rents the {thing}. Tenants pay.")
    return folder


def test_counts_change_the_keywords(run, leases, tmp_path):
    assert run("background", leases, "-o", "words.gz").returncode == 0
    background = nutgraf.Background.load(tmp_path / "words.gz")
    assert background.counts(["tenant", "garden", "the"]).tolist() == [6, 1, 0]
    assert background.document_counts(["tenant"]).tolist() == [3]
    options = ["--extractor", "tfidf", "-n", 1, "--background", "words.gz"]
    assert run("keywords", *options, stdin="Tenant, tenant, piano.").stdout == "piano\n"


def test_a_second_run_does_not_read_its_own_output(run, leases):
    for least in 1, 2:
        done = run("background", leases, "-o", leases / "words.gz", "--min-documents", least)
        assert done.returncode == 0
    assert nutgraf.Background.load(leases / "words.gz").terms == ["pay", "rent", "tenant"]


def test_it_overwrites_no_other_kind_of_file(run, leases):
    before = (leases / "0.txt").read_text()
    assert run("background", leases, "-o", leases / "0.txt").returncode == 1
    assert (leases / "0.txt").read_text() == before


def test_nothing_is_saved_without_words(run, tmp_path):
    assert run("background", "-o", "words.gz", stdin="It is.").returncode == 1
    assert not (tmp_path / "words.gz").exists()
