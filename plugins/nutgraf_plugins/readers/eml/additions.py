"""What programs add to a message's text: the addresses of links, ways to join a call, banners."""

import html
import re

from nutgraf_plugins.readers.text.lines import with_line_feeds

# What stands for links and pictures in the plain version of a message that was written as HTML.
_STAND_IN = re.compile(
    r"<(?<=[^\s<]<)(?:https?://|mailto:|tel:)[^\s<>]++>|\[(?:cid:|image: )[^\[\]\n]++\]"
)
# Gmail leaves a space before a link's address, as a writer would. Only the HTML tells them apart.
_SPACED_ADDRESS = re.compile(r"(?:\n>*+ ?| )<(https?://[^\s<>]++)>")
_LINKED_WORDS = re.compile(r"""href="([^"<>]++)"[^<>]{0,500}+>(?!https?:)""")
# Yahoo's apps put the earlier message on the line of "On Monday, Ann wrote:".
_RUN_ON_ATTRIBUTION = re.compile(r"(?<=> wrote:) {2,}+(?=\S)")
# GroupWise opens the history with ">>> Ann <ann@example.com> 1/2/2026 9:30 AM >>>".
_GROUPWISE_OPENING = re.compile(r"\n>>> ([^>\n].{0,200} \d\d?:\d\d(?: ?[AP]M)?) >>>")
# Each middle part stops at the next mark, so that a mark with no partner costs little.
_TEAMS = re.compile(
    r"^_{70,}+\s++Microsoft Teams(?: [Mm]eeting| Need help\?| ?[会會][议議])? *+\n"
    r"(?:(?!_{70}).*+\n){1,80}+_{70,}+",
    re.MULTILINE,
)
_GOOGLE_CALENDAR = re.compile(r"^-::~[:~]++-\s++(?:(?!-::~).*+\n){1,80}+-::~[:~]++-", re.MULTILINE)
# Nothing marks the end of Zoom's block, so it ends at the first line that Zoom would not write.
_ZOOM_LINE = "|".join(
    [
        r"Join by (?:SIP|H\.323|Skype for Business)|Join instructions|Meeting chat link",
        r"One tap mobile|Dial by your location|手机一键拨号|根据(?:所在|您的)位置拨号",
        r"(?:Meeting ID|会议号|会议 ?ID) ?[:：][\d ]++",
        r"(?:Passcode|Password|Find your local number|(?:会议)?密码|查找本地号码) ?[:：] ?\S++",
        r"https://(?:[\w-]++\.)?zoom\.us/\S++|\d++@zoomcrc\.com|-++",
        # A number to dial, and its country or city.
        r"\+?\d[\d ,#*.]{8,}+(?:[A-Z][\w-]*+ ?){0,3}+(?:[一-鿿]{2,7}+ ?)?(?:\([\w ]++\))?",
    ]
)
_ZOOM = re.compile(
    r"^(?:Join Zoom Meeting|加入 ?Zoom ?会议) *+\n"
    rf"(?:[ \t•]*+(?:{_ZOOM_LINE})? *+(?:\n|\Z))++",
    re.MULTILINE,
)
_PROOFPOINT = re.compile(r"^(ZjQcmQRYFpfptBanner)Start(?s:.{0,2000}?)\1End", re.MULTILINE)
_PGP = re.compile(
    r"^-----BEGIN PGP (?:SIGNED MESSAGE-----\n(?:Hash: .*+\n)*+"
    r"|SIGNATURE-----\n(?:(?!-----).*+\n)*+-----END PGP SIGNATURE-----)",
    re.MULTILINE,
)
#: In signed text, PGP puts a dash and a space before any line that opens with a dash.
_PGP_ESCAPE = re.compile(r"^- (?=-)", re.MULTILINE)


def without_additions(body: str, page: str) -> str:
    """`page` is the body's HTML version, if it has one."""
    body = with_line_feeds(body).replace("\r\n", "\n")
    body = _without_blocks(_without_addresses(body, page))
    # Two programs' own ways to open the history are put in the usual form.
    return _RUN_ON_ATTRIBUTION.sub("\n", _GROUPWISE_OPENING.sub(r"\nOn \1 wrote:", body))


def _without_addresses(body: str, page: str) -> str:
    body = _STAND_IN.sub("", body)
    if unseen := set(map(html.unescape, _LINKED_WORDS.findall(page))):
        body = _SPACED_ADDRESS.sub(lambda found: "" if found[1] in unseen else found[0], body)
    return body


def _without_blocks(body: str) -> str:
    if "Microsoft Teams" in body:
        body = _TEAMS.sub("", body)
    if "Zoom" in body:
        body = _ZOOM.sub("\n", body)
    if "-::~" in body:
        body = _GOOGLE_CALENDAR.sub("", body)
    if "pfptBanner" in body:
        body = _PROOFPOINT.sub("", body)
    if "-----BEGIN PGP" in body:
        body = _PGP_ESCAPE.sub("", _PGP.sub("", body))
    return body
