"""Actions and events in words. Laying them out for a terminal or a page is for `render`."""
