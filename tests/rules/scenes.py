from psiweb import offline
from rules.scenes import SceneFile


def scene(actor, action, *targets, dice=None, rules=None, partners=(), vehicle=None, **options):
    data = {"actor": actor, "action": action, "targets": list(targets), "options": options, "rules": rules or {}}
    return data | {"dice": dice, "partners": list(partners), "vehicle": vehicle}


def resolve(*args, **options):
    return offline.resolve(scene(*args, **options)).data


def plan(*args, **options):
    staged = SceneFile.read(scene(*args, **options)).stage()
    return staged.action.plan(staged)


def holds(result, expected):
    """The result cut down to the keys that are expected, for a readable comparison."""
    if isinstance(expected, dict):
        return {key: holds(result.get(key), value) for key, value in expected.items()}
    if isinstance(expected, list) and len(result or ()) == len(expected):
        return [holds(*pair) for pair in zip(result, expected, strict=True)]
    return expected if isinstance(expected, float) and result is not None and abs(result - expected) <= 0.05 else result


def with_conditions(sheet, *conditions):
    return sheet | {"state": {"conditions": list(conditions)}}
