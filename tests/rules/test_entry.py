import pytest

from rules import odds, resolve


@pytest.mark.parametrize("call", [resolve, odds])
@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("add", "test", {"stat": True}), "stat: must be a whole number, not True"),
        (("aasb", "opposed", {"contestants": [{"ability": 9}, {"ability": "8"}]}), "ability: .* not '8'"),
        (("aoad", "ability", [8]), "mapping"),
        (([], "ability", {}), "no game"),
        (("aoad", {}, {}), "no roll"),
    ],
)
def test_values_of_the_wrong_type_are_refused(call, arguments, cause):
    with pytest.raises(ValueError, match=cause):
        call(*arguments)


def test_faces_come_as_a_list():
    with pytest.raises(ValueError, match="list of whole numbers"):
        resolve("aoad", "ability", {"die": 8}, faces=3)
