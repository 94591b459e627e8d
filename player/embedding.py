"""The one way to put data in an HTML page. `pageData` in web/dom.js reads it back."""

import json


def data_element(name: str, value: object) -> str:
    r"""An element that holds `value` as JSON.

    Only a "<" can end a script element or change how it is parsed, so none is left in the text.

    >>> print(data_element("title", "</script>"))
    <script type="application/json" id="title">"\u003c/script>"</script>
    """
    text = json.dumps(value).replace("<", "\\u003c")
    return f'<script type="application/json" id="{name}">{text}</script>'
