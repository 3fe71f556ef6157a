"""Seeded values that fit the published schemas, and mean nothing or next to nothing."""

from functools import cache

from topboard.model.rules import PRESETS
from topboard_server.api.openapi import describe
from topboard_server.app import ENDPOINTS

ODD_TEXTS = ["", " ", "0", "-1", "A1", "1/1", "../x", "<b>", "=1+1", "ø♠🂡", "\0", "a\nb", "%s{0}", "²", "9" * 16]
ODD_VALUES = [None, True, -1, 0, 2**63, -(2**70), 1e308, 0.5, "", "x" * 2000, "\ud800", [], [[]], {}, {"type": []}]
SETTINGS = {"rules": "Rules", "reveal": "Reveal", "settings": "Publication", "plan": "MonradPlan"}
HANDS = ["AKQJT98765432...", ".AKQJT98765432..", "..AKQJT98765432.", "...AKQJT98765432"]


@cache
def schemas():
    return describe(ENDPOINTS)["components"]["schemas"]


class Nonsense:
    """Most names and numbers are ones that the event has, so that commands get past their first checks."""

    def __init__(self, rng):
        self.rng = rng
        self.known = {
            "contract": ["4S", "7NTXX", "PASS", "1C", "8H"],
            "lead": ["HA", "S2"],
            "preset": list(PRESETS),
            "section": ["", "A", "B"],
            "hands": ["N:" + " ".join(HANDS), *HANDS],
            "date": ["2026-02-30", "2026-01-01"],
        }

    def learn(self, state):
        versions = [result.version for result in state.results.values()] + list(state.verdicts)[-5:]
        self.known["draw"] = [seated.draw for seated in state.seating.rounds.values()]
        self.known["match"] = list(state.fixtures)
        self.known["adjustment"] = list(state.adjustments)
        self.known["command"] = list(state.held)
        self.known |= dict.fromkeys(("version", "replaces", "seen"), versions)

    def command(self, name):
        schema = {"$ref": schemas()["Command"]["discriminator"]["mapping"][name]}
        return {**self.value(schema), "id": f"{self.rng.getrandbits(64):x}"}

    def value(self, schema, name=""):
        rng = self.rng
        if "$ref" in schema:
            return self.value(schemas()[schema["$ref"].rpartition("/")[2]], name)
        if "const" in schema:
            return schema["const"]
        if "enum" in schema:
            return rng.choice(schema["enum"])
        if choices := schema.get("anyOf") or schema.get("oneOf"):
            return self.value(rng.choice(choices), name)
        match schema.get("type"):
            case "object":
                return self._object(schema, name)
            case "array":
                return self._array(schema, name)
            case "string":
                return self._text(schema, name)
            case "integer":
                return self._number(schema)
            case "number":
                return rng.choice([self._number(schema), 0.5, 1e-9, 33.3])
            case "boolean":
                return rng.random() < 0.5
        return None

    def spoiled(self, value):
        """The value with one of its parts swapped for anything at all."""
        if isinstance(value, dict | list) and value and self.rng.random() < 0.85:
            place = self.rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
            value = value.copy()
            value[place] = self.spoiled(value[place])
            return value
        return self.rng.choice(ODD_VALUES)

    def _object(self, schema, name):
        rng = self.rng
        if "properties" in schema:
            share, needed = rng.choice([0.1, 0.3, 0.7]), schema.get("required", ())
            fields = schema["properties"].items()
            return {
                key: self.value(each, key)
                for key, each in fields
                if key in needed or "const" in each or rng.random() < share
            }
        if name in SETTINGS:
            fields = schemas()[SETTINGS[name]]["properties"]
            some = {key: self.value(fields[key], key) for key in rng.sample(list(fields), rng.randint(0, 2))}
            return self.spoiled(some) if rng.random() < 0.2 else some
        each = schema.get("additionalProperties")
        keys = {"type": "string", **schema.get("propertyNames", {})}
        return {
            str(self.value(keys)): self.value(each if isinstance(each, dict) else {}) for _ in range(rng.randint(0, 2))
        }

    def _array(self, schema, name):
        if "prefixItems" in schema:
            return [self.value(each, name) for each in schema["prefixItems"]]
        size = max(schema.get("minItems", 0), min(schema.get("maxItems", 9), self.rng.choice([0, 1, 1, 1, 2, 2, 4])))
        return [self.value(schema["items"], name) for _ in range(size)]

    def _text(self, schema, name):
        rng = self.rng
        if rng.random() < 0.9:
            return rng.choice(self.known.get(name) or "1112223345678")
        return rng.choice([*ODD_TEXTS, "7" * schema.get("maxLength", 100)])

    def _number(self, schema):
        low, high = schema.get("minimum", -(10**9)), schema.get("maximum", 10**9)
        if self.rng.random() < 0.12:
            return self.rng.choice([low, high])
        return min(high, max(low, self.rng.choice([0, 1, 1, 1, 2, 2, 2, 3, 3, 4, 5, 10, 100])))
