"""The Pareto chart of pauses (Tsoukala 2014, figure 4.10)."""

import pandas as pd

from .style import Figure, Look, figure, hover, leading_to, name_axis, number_axis, plain

MOST_CLASSES = 24


def pareto_chart(table: pd.DataFrame, look: Look) -> Figure:
    """One `gap_form` of `analysis.measures.pareto.pareto`. The last class takes all longer gaps."""
    width = float((table["below_ms"] - table["from_ms"]).max())
    table = table.assign(place=(table["from_ms"] / width).round().clip(upper=MOST_CLASSES - 1))
    count = int(table["place"].max()) + 1
    labels = [f"{n * width / 1000:g}–{(n + 1) * width / 1000:g}" for n in range(count)]
    if table["below_ms"].max() > MOST_CLASSES * width:
        labels[-1] = f"{(count - 1) * width / 1000:g} and over"
    names = name_axis(labels, downwards=False) | {"tickangle": 0}
    if count > 6:
        step = count // 9 + 1
        starts = [f"{n * width / 1000:g}" for n in range(0, count, step)]
        names |= {"tickvals": [n - 0.5 for n in range(0, count, step)], "ticktext": starts}
    last = f"<br>The last bar: {labels[-1]}" * labels[-1].endswith("over")
    traces = []
    for name, own in look.split(table):
        sums = own.groupby("place")[["gaps", "share_of_time"]].sum()
        sums = sums.reindex(range(count), fill_value=0).assign(condition=name)
        shares, title = 100 * sums["share_of_time"], plain(look.name(name), lines=1)
        texts = [
            f"{title}, {label} s<br>{gaps:,} gaps, {share:.1f}% of the time"
            f"<br>Up to here: {total:.1f}%"
            for label, gaps, share, total in zip(
                labels, sums["gaps"], shares, shares.cumsum(), strict=True
            )
        ]
        both = {"name": title, "legendgroup": title, "x": list(range(count))}
        both |= hover(texts) | leading_to(sums, "condition")
        colour = look.mark(name).colour
        curve = {
            "mode": "lines+markers",
            "marker": look.marker(name, 7),
            "line": {"color": colour, "width": 1.5},
        }
        traces += [
            both
            | {"type": "bar", "y": shares.tolist(), "marker": {"color": colour, "opacity": 0.7}},
            both | curve | {"type": "scatter", "y": shares.cumsum().tolist(), "showlegend": False},
        ]
    return figure(
        traces,
        look,
        360,
        xaxis=number_axis(f"Length of the gap (s){last}", **names),
        yaxis=number_axis("Share of the time<br>Lines: cumulative", range=[0, 104], ticksuffix="%"),
        showlegend=True,
    )
