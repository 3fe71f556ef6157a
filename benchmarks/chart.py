"""The ratios as a bar chart."""

from collections.abc import Sequence

_LEFT, _GOAL_WIDTH, _ROW = 190, 300, 26


def svg(bars: Sequence[tuple[str, float, float, float]]) -> str:
    """Each bar is a key, its ratio, its goal, and the share of the goal that the ratio uses."""
    height, goal_x = _ROW * (len(bars) + 1) + 10, _LEFT + _GOAL_WIDTH
    parts = [f'<rect width="780" height="{height}" fill="#fff"/>']
    for row, (key, ratio, goal, share) in enumerate(bars, start=1):
        y, width, colour = row * _ROW, round(min(share, 1.4) * _GOAL_WIDTH), "#11653f" if share <= 1 else "#b01e28"
        parts += [
            f'<text x="{_LEFT - 8}" y="{y + 14}" text-anchor="end">{key}</text>',
            f'<rect x="{_LEFT}" y="{y}" width="{width}" height="18" fill="{colour}"/>',
            f'<text x="{max(_LEFT + width, goal_x) + 8}" y="{y + 14}">{ratio:.3g}× (goal {goal:g}×)</text>',
        ]
    parts += [
        f'<line x1="{goal_x}" x2="{goal_x}" y1="22" y2="{height - 8}" stroke="#17211c" stroke-dasharray="4"/>',
        f'<text x="{goal_x}" y="16" text-anchor="middle">goal (a shorter bar is better)</text>',
    ]
    head = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 780 {height}" font-family="sans-serif" font-size="13">'
    )
    return "\n".join([head, "<title>Each ratio as a share of its goal</title>", *parts, "</svg>\n"])
