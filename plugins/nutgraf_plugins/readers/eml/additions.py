"""What programs add to a message between marks of their own, such as the ways to join a call."""

import re

# Each middle part stops at the next mark, so that a mark with no partner costs little.
_TEAMS = re.compile(
    r"^_{70,}+\s++Microsoft Teams(?: [Mm]eeting| Need help\?| ?[会會][议議])?[ \r]*+\n"
    r"(?:(?!_{70}).*+\n){1,80}+_{70,}+",
    re.MULTILINE,
)
_GOOGLE_CALENDAR = re.compile(r"^-::~[:~]++-\s++(?:(?!-::~).*+\n){1,80}+-::~[:~]++-", re.MULTILINE)
_PGP = re.compile(
    r"^-----BEGIN PGP (?:SIGNED MESSAGE-----\r?\n(?:Hash: .*+\n)*+"
    r"|SIGNATURE-----\r?\n(?:(?!-----).*+\n)*+-----END PGP SIGNATURE-----)",
    re.MULTILINE,
)
#: In signed text, PGP puts a dash and a space before any line that opens with a dash.
_PGP_ESCAPE = re.compile(r"^- (?=-)", re.MULTILINE)


def without_additions(body: str) -> str:
    if "Microsoft Teams" in body:
        body = _TEAMS.sub("", body)
    if "-::~" in body:
        body = _GOOGLE_CALENDAR.sub("", body)
    if "-----BEGIN PGP" in body:
        body = _PGP_ESCAPE.sub("", _PGP.sub("", body))
    return body
