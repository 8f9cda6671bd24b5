import re

from rushlight.config.static import joined


def test_no_script_nests_template_literals_which_the_minifier_would_mangle():
    assert not re.findall(r"\$\{[^}`]*`", joined("site.js"))


def test_no_string_in_the_styles_looks_like_a_comment():
    assert not re.findall(r"""(?:url\(|: *["'])[^"')\n]*/\*""", joined("site.css"))
