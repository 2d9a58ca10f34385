"""What Silhouette's powers can learn, and the effect or detail that each layer takes."""

from rules.layers import Depth, Layer
from rules.silhouette.house import TABLES
from rules.silhouette.resolving.defence import DANGER_CHECK
from rules.silhouette.skills import SPECIALIZATIONS

LEARNING_ACTIONS = frozenset(
    {
        "mind-reading",
        "empathy",
        "locate-mind",
        DANGER_CHECK,
        "danger-sense.look-ahead",
        "clairsentience",
        "retrocognition",
        "precognition",
        "psychometry",
        "aura-reading",
        "dowsing",
    }
)
_LIVING, _THINGS = ("person",), ("object", "vehicle")


def _depth(power: str, option: str, least: str) -> Depth:
    """It goes by the order of the table's rows, so a house rule that changes their thresholds moves no layer."""
    levels = tuple(TABLES[option])
    words = f"{TABLES[option][least].name} {option}"
    return Depth(power, SPECIALIZATIONS[power].name, option, levels[levels.index(least) :], words)


LAYERS = (
    Layer(
        "thoughts",
        "Current thoughts",
        "What is going through their head.",
        _LIVING,
        _depth("mind-reading", "effect", "basic"),
        ("Thoughts", "Surface thoughts", "Present thoughts", "Thinking"),
    ),
    Layer(
        "recent-memories",
        "Recent memories",
        "What happened lately, or matters to them.",
        _LIVING,
        _depth("mind-reading", "effect", "strong"),
        ("Recent memory", "Memories", "Important memories"),
    ),
    Layer(
        "buried-memories",
        "Buried memories",
        "What lies far back, or half forgotten.",
        _LIVING,
        _depth("mind-reading", "effect", "near-complete"),
        ("Buried memory", "Distant memories", "Obscure memories", "Deep memories", "Old memories"),
    ),
    Layer(
        "strongest-feeling",
        "Strongest feeling",
        "The one emotion on top.",
        _LIVING,
        _depth("empathy", "effect", "basic"),
        ("Feelings", "Emotions", "Strongest emotion"),
    ),
    Layer(
        "other-feelings",
        "Other feelings",
        "All that they feel beneath it.",
        _LIVING,
        _depth("empathy", "effect", "powerful"),
        ("All feelings", "Every feeling", "Other emotions", "All emotions"),
    ),
    Layer(
        "causes-of-feelings",
        "Causes of feelings",
        "Roughly why, with no names or particulars.",
        _LIVING,
        _depth("empathy", "effect", "near-complete"),
        ("Reasons for feelings", "Causes of emotions"),
    ),
    Layer(
        "aura",
        "Aura",
        "How they are in body, mind and mood, at a glance.",
        _LIVING,
        _depth("aura-reading", "detail", "fuzzy"),
        ("Fuzzy aura",),
    ),
    Layer(
        "closer-aura",
        "Closer aura",
        "What a closer look adds.",
        _LIVING,
        _depth("aura-reading", "detail", "moderate"),
        ("Moderate aura",),
    ),
    Layer(
        "finest-aura",
        "Finest aura",
        "What only the sharpest reading shows.",
        _LIVING,
        _depth("aura-reading", "detail", "excellent"),
        ("Excellent aura",),
    ),
    Layer(
        "strong-impressions",
        "Strong impressions",
        "The most intense thing that happened to it or around it.",
        _THINGS,
        _depth("psychometry", "detail", "fuzzy"),
        ("Impressions", "Fuzzy impressions"),
    ),
    Layer(
        "weaker-impressions",
        "Weaker impressions",
        "What it is for, and who had it for long.",
        _THINGS,
        _depth("psychometry", "detail", "moderate"),
        ("Moderate impressions",),
    ),
    Layer(
        "faint-impressions",
        "Faint impressions",
        "A passing owner, or a quiet moment.",
        _THINGS,
        _depth("psychometry", "detail", "excellent"),
        ("Excellent impressions",),
    ),
)
