import html
import re


def opened(response):
    """What a form sends back untouched, for those that save only what was edited."""
    was = dict(re.findall(r'name="_was_(\w+)" value="(.*?)"', response.text, re.S))
    return {prefix + name: html.unescape(value) for name, value in was.items() for prefix in ("", "_was_")}
