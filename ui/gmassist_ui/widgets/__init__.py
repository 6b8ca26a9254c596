"""Small parts that know no rule and no campaign. Each takes a user's text as text, never as markup."""

from gmassist_ui.widgets.buttons import Button, below, icon_button, menu_item, passing_menu
from gmassist_ui.widgets.layout import Flow, Lazy, Pool, column, frame, row, scrolling
from gmassist_ui.widgets.text import Label, Line, combo, field, heading, restyle, text_box, tip

__all__ = [
    "Button",
    "Flow",
    "Label",
    "Lazy",
    "Line",
    "Pool",
    "below",
    "column",
    "combo",
    "field",
    "frame",
    "heading",
    "icon_button",
    "menu_item",
    "passing_menu",
    "restyle",
    "row",
    "scrolling",
    "text_box",
    "tip",
]
