import pytest

import nutgraf


def content_terms(text, **options):
    corpus = nutgraf.Pipeline().tokenize(text, **options)
    counts = zip(corpus.vocabulary, corpus.frequencies.tolist(), strict=True)
    return {term: count for term, count in counts if count}


@pytest.mark.parametrize(
    ("language", "text", "stop_word"),
    [
        ("pl", "Statek wraca na wyspy. Mieszkańcy cieszą się, że wyspa ma statek.", "się"),
        ("tr", "İşçiler bu gemi için çok bekledi. Her işçi artık adaya gidiyor.", "için"),
        ("hi", "लड़के शहर में रहते हैं। लड़कों को यह नाव बहुत पसंद है।", "में"),
        ("ar", "عادت السفينة إلى الجزيرة في الليل. هذه سفينة كبيرة من الشمال.", "في"),
        ("sv", "Båten går till ön och den är inte dyr. Det finns två båtar nu.", "och"),
        ("da", "Færgen sejler igen til øen, og det er ikke dyrt. Hvad koster færger nu?", "ikke"),
        ("fi", "Laiva palaa saarelle, ja se on hyvä. Laivat eivät ole kalliita.", "ja"),
        ("cs", "Trajekt se vrací na ostrovy, protože lidé už nechtějí být bez trajektu.", "se"),
        ("el", "Το πλοίο επιστρέφει στα νησιά. Τα πλοία δεν είναι ακριβά.", "δεν"),
    ],
)
def test_a_language_gets_its_name_its_stop_words_and_its_stemmer(language, text, stop_word):
    assert nutgraf.summarize(text).language == language
    terms = content_terms(text)
    assert stop_word not in terms and max(terms.values()) == 2


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("th", "เรือข้ามฟากกลับมาให้บริการอีกครั้ง ชาวเกาะดีใจมาก"),
        ("uk", "Пором повертається на острови, і мешканці цьому дуже раді."),
        ("he", "המעבורת חוזרת אל האיים, והתושבים שמחים על כך מאוד."),
        ("ta", "இரவு படகு தீவுகளுக்கு திரும்புகிறது."),
        ("ru", "Паром вернулся."),
        ("zh", "用 Kubernetes 部署服务。"),
    ],
)
def test_a_script_is_not_taken_for_english(language, text):
    assert nutgraf.summarize(text).language == language


@pytest.mark.parametrize(
    "text",
    [
        "Non-Autoregressive Neural Machine Translation",
        "van der Waals forces, Monte Carlo, de facto standards",
        "Los Angeles, Las Vegas, El Paso",
        "José Muñoz met François Lefèvre in São Paulo.",
        "Set α = 0.5, β = 2, γ = 1.",
        "Grad E: Mmm. Come on.",
        "A naïve café owner",
        "assert len(frames) == 1",
        "Die hard fans do not die.",
        "",
    ],
)
def test_short_english_stays_english(text):
    assert nutgraf.summarize(text).language == "en"


@pytest.mark.parametrize(
    ("language", "nouns"),
    [
        ("es", "trabajo estado tiempo empleo verdad"),
        ("it", "lavoro stato governo anno vita"),
        ("fr", "état personne valeur travail droit"),
        ("pt", "trabalho estado sistema povo tempo"),
        ("ru", "время человек жизнь год мира"),
        ("de", "Zeit Jahr Mann Recht Weg"),
    ],
)
def test_everyday_nouns_are_no_stop_words(language, nouns):
    assert sum(content_terms(nouns, language=language).values()) == 5
