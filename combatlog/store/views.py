"""SQL views for those who would sooner use Datasette or psql. They follow amendments."""

from sqlalchemy import Connection

# A column is a name, a kind, and a path into the event's JSON.
_VIEWS = {
    "attacks": (
        "attack",
        [
            ("attacker", "name", "attacker"),
            ("target", "name", "target"),
            ("weapon", "text", "weapon"),
            ("roll", "number", "roll.sum"),
            ("target_number", "number", "target_number.value"),
            ("success_number", "number", "success_number.value"),
            ("hit", "flag", "hit"),
            ("critical", "flag", "critical"),
            ("column_shifts", "number", "column_shifts.value"),
            ("raps", "number", "raps.value"),
        ],
    ),
    "bounces": (
        "bounce",
        [
            ("attacker", "name", "attacker"),
            ("target", "name", "target"),
            ("surface", "text", "surface"),
        ],
    ),
    "knockbacks": (
        "knockback",
        [
            ("target", "name", "target"),
            ("caused_by", "name", "by"),
            ("distance", "number", "distance.value"),
            ("unit", "text", "unit"),
        ],
    ),
    "collisions": (
        "collision",
        [
            ("target", "name", "target"),
            ("struck", "name", "into"),
            ("caused_by", "name", "by"),
            ("distance", "number", "distance.value"),
            ("velocity", "number", "velocity.value"),
            ("dice", "text", "dice"),
            ("sharp", "flag", "sharp"),
        ],
    ),
    "damage": (
        "damage",
        [
            ("target", "name", "target"),
            ("caused_by", "name", "by"),
            ("source", "text", "source"),
            ("pool", "text", "pool"),
            ("amount", "number", "amount.value"),
            ("bought_off", "bought", "amount.value"),
            ("basic", "number", "basic.value"),
            ("lethal", "flag", "lethal"),
        ],
    ),
}
_CAUSE = [("cause_entry", "number", "cause.0"), ("cause_position", "number", "cause.1")]


def install(connection: Connection) -> None:
    sql = _Sql(connection.dialect.name)
    connection.exec_driver_sql(f"CREATE VIEW events_in_force AS {sql.in_force()}")
    connection.exec_driver_sql(f"CREATE VIEW combatants AS {sql.combatants()}")
    for name, (kind, columns) in _VIEWS.items():
        connection.exec_driver_sql(f"CREATE VIEW {name} AS {sql.of_type(kind, columns + _CAUSE)}")


class _Sql:
    def __init__(self, dialect: str) -> None:
        self.sqlite = dialect == "sqlite"

    def text(self, path: str, table: str = "e") -> str:
        if self.sqlite:
            steps = "".join(f"[{s}]" if s.isdigit() else f".{s}" for s in path.split("."))
            return f"json_extract({table}.data, '${steps}')"
        return f"({table}.data::json #>> '{{{path.replace('.', ',')}}}')"

    def number(self, path: str) -> str:
        return f"CAST({self.text(path)} AS BIGINT)"

    def flag(self, path: str) -> str:
        true = "1" if self.sqlite else "'true'"
        return f"CASE WHEN {self.text(path)} = {true} THEN 1 ELSE 0 END"

    def in_force(self) -> str:
        """Of each entry that is not undone, the latest revision that is not."""
        return f"""
            WITH undone AS (
                SELECT campaign, fight, {self.number("entry")} AS entry
                FROM events e WHERE type = 'undo'
            ), latest AS (
                SELECT h.campaign, h.fight, h.entry, MAX(h.revision) AS revision
                FROM events h
                LEFT JOIN undone a
                    ON a.campaign = h.campaign AND a.fight = h.fight AND a.entry = h.entry
                LEFT JOIN undone b
                    ON b.campaign = h.campaign AND b.fight = h.fight AND b.entry = h.revision
                WHERE h.type = 'entry' AND a.entry IS NULL AND b.entry IS NULL
                GROUP BY h.campaign, h.fight, h.entry
            )
            SELECT e.* FROM events e JOIN latest l
                ON l.campaign = e.campaign AND l.fight = e.fight
                AND l.entry = e.entry AND l.revision = e.revision
        """

    def combatants(self) -> str:
        """Each id in each fight, with the last name that it had there."""
        who = self.text("character.id")
        return f"""
            SELECT campaign, fight, id, name FROM (
                SELECT campaign, fight, {who} AS id, {self.text("character.name")} AS name,
                    ROW_NUMBER() OVER (
                        PARTITION BY campaign, fight, {who} ORDER BY entry DESC, position DESC
                    ) AS newest
                FROM events_in_force e WHERE type IN ('joined', 'sheet_changed')
            ) AS named WHERE newest = 1
        """

    def last_ditch(self, path: str) -> str:
        """The points that have been bought off each hit."""
        return f"""
            SELECT campaign, fight, {self.number("cause.0")} AS entry,
                {self.number("cause.1")} AS position,
                CAST(SUM({self.number(path)}) AS BIGINT) AS points
            FROM events_in_force e WHERE type = 'last_ditch' GROUP BY 1, 2, 3, 4
        """

    def of_type(self, kind: str, columns: list[tuple[str, str, str]]) -> str:
        selected, joins = [], []
        for name, form, path in columns:
            same_fight = f"{name}.campaign = e.campaign AND {name}.fight = e.fight"
            if form == "name":
                joins.append(f"LEFT JOIN combatants {name} ON {same_fight}")
                joins.append(f"AND {name}.id = {self.text(path)}")
                selected += [f"{name}.name AS {name}", f"{name}.id AS {name}_id"]
            elif form == "bought":
                joins.append(f"LEFT JOIN ({self.last_ditch(path)}) {name} ON {same_fight}")
                joins.append(f"AND {name}.entry = e.entry AND {name}.position = e.position")
                selected.append(f"COALESCE({name}.points, 0) AS {name}")
            else:
                selected.append(f"{getattr(self, form)(path)} AS {name}")
        return f"""
            SELECT c.name AS campaign, f.name AS fight, e.fight AS fight_number,
                e.entry, e.position, {", ".join(selected)}
            FROM events_in_force e
            JOIN campaigns c ON c.campaign = e.campaign
            JOIN fights f ON f.campaign = e.campaign AND f.fight = e.fight
            {" ".join(joins)}
            WHERE e.type = '{kind}'
        """
