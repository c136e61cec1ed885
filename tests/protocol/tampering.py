"""Ways to spoil one field of a JSON value."""

from copy import deepcopy

DROP = object()


def paths(value, path=()):
    """The path to every field and item, at any depth."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield (*path, key)
            yield from paths(value[key], (*path, key))


def value_at(value, path):
    for key in path:
        value = value[key]
    return value


def with_value(fields, path, value):
    fields = deepcopy(fields)
    parent = value_at(fields, path[:-1])
    if value is DROP:
        del parent[path[-1]]
    else:
        parent[path[-1]] = value
    return fields


def tamperings(fields):
    """Each field dropped, and each changed as little as its type allows."""
    for path in paths(fields):
        yield path, with_value(fields, path, DROP)
        match value_at(fields, path):
            case bool(flag):
                yield path, with_value(fields, path, not flag)
            case int(number):
                yield path, with_value(fields, path, number ^ 1)
            case str(text):
                yield path, with_value(fields, path, text[:-1] + "01"[text[-1] == "0"])
