"""The words that negate, in English and Chinese. Each is a pattern for use within another."""

ENGLISH_NEGATION = (
    r"\b(?:not|no|never|none|nobody|nothing|nowhere|neither|nor|cannot|without)\b|n['’]t\b"
)
#: Words that negate without a "not": "failed to win" says what "did not win" says.
IMPLIED_NEGATION = (
    r"\b(?:fail(?:s|ed|ing|ure)?|refus\w+|den(?:y|ies|ied|ying)|declin(?:es?|ed)(?= to )"
    r"|unable|lack\w*|non|reject\w*|yet(?= to )|hardly|barely|rarely|unlikely"
    r"|instead of|rather than|ruled? out)\b"
    r"|拒绝|拒絕|否认|否認|禁止|缺乏|难以|難以"
)
#: A negating character, but for the common words in which it negates nothing: 非常, 未来, 不断.
CHINESE_NEGATION = (
    r"(?<![差要])不(?![断斷仅僅但过過少同久管论論错錯然禁料时時止锈]|得不)(?<!不得不)"
    r"|(?<![淹沉埋吞出])[没沒](?!收)|未(?![来來成])|[无無](?![论論线線数數锡人疑])"
    r"|(?<=[并並绝絕而])非|勿"
)
