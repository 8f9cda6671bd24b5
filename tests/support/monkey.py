"""Fills in any generated form at random, as a player pressing buttons would."""

from django.http import QueryDict

from rules.web.controls import controls

WORDS = ("Rope", "O'Malley & <b>Sons</b>", "Élève", "magic", "نور")


def filled_form(model, scene, chance):
    form = QueryDict(mutable=True)
    try:
        values = model.initial(
            scene, {"item": {"id": chance.choice(scene.me.sheet.items).id}} if _edits(model, scene) else {}
        )
    except ValueError:
        values = {}
    _fill(controls(model, values, scene), form, chance)
    return form


def _edits(model, scene):
    return "was" in model.model_fields and scene.me.sheet.items


def _fill(found, form, chance):
    for control in found:
        wanted = control.required or chance.random() < 0.35
        options = [option.value for option in control.options]
        match control.kind:
            case "group":
                _fill(control.rows[0].controls, form, chance)
            case "each" | "rows":
                for row in control.rows:
                    if chance.random() < (0.2 if row.spare else 0.6):
                        form[f"{row.name}.who"] = row.who
                        _fill(row.controls, form, chance)
            case "flag":
                form[control.name] = "on" if chance.random() < 0.25 else "off"
            case "chips" | "select" if wanted and options:
                form[control.name] = chance.choice(options)
            case "several" if wanted:
                form.setlist(
                    control.name, chance.sample(options, min(len(options), chance.choice((1, 1, 3))))
                )
            case "texts":
                form.setlist(control.name, chance.sample(WORDS, 3))
            case "number" if wanted:
                low, high = max(control.low or 0, -4), 6 if control.high is None else min(control.high, 6)
                form[control.name] = str(chance.randint(low, max(low, high)))
            case "text" | "long" if wanted:
                form[control.name] = chance.choice(WORDS)
            case "hidden" | "number" | "text" | "long":
                form[control.name] = str(control.value)
