"""Texts to explain, and ways to read the page."""

import nutgraf

#: 200 sentences under ten headings, with "harbour" in every tenth.
LOG = "\n\n".join(
    (f"## Week {n // 20 + 1}\n\n" if n % 20 == 0 else "")
    + f"Ship s{n} left {'harbour' if n % 10 == 0 else f'pier{n}'} with cargo c{n} for port p{n}."
    for n in range(200)
)

MEETING = """\
Alice: Good morning everyone. Today we need to settle the launch date for the booking site.
Bob: The payment tests are still failing on older phones. I need two more weeks to fix them.
Alice: Can we launch without the older phones?
Carol: No. About a third of our island customers use them, so we would lose bookings.
Bob: Then I suggest the twelfth of March.
Alice: We agreed to launch on the twelfth of March.
"""

MANUAL = """\
# Setting up

The server reads its settings from one file. Run this command to start the server.

```sh
serve --port 80
```

#### Ports

| port | use |
|---|---|
| 80 | pages |
| 443 | secure pages |

Each port can be changed in the settings.
"""


def texts(page, selector):
    return page.locator(selector).all_text_contents()


def summary(source, **options):
    return [sentence.text for sentence in nutgraf.summarize(source, **options)]


def sentence(page, number):
    return page.locator(".sentence").nth(number - 1)


def reasons(page, number):
    sentence(page, number).click()
    return " ".join(page.locator("#reasons").inner_text().split())
