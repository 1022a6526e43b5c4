CREATE TRIGGER events_no_update BEFORE UPDATE ON events BEGIN SELECT RAISE(ABORT, 'combatlog events are append-only'); END;

CREATE TRIGGER events_no_delete BEFORE DELETE ON events BEGIN SELECT RAISE(ABORT, 'combatlog events are append-only'); END;

CREATE TRIGGER events_no_replace BEFORE INSERT ON events WHEN EXISTS (SELECT 1 FROM events WHERE campaign = NEW.campaign AND seq = NEW.seq) BEGIN SELECT RAISE(ABORT, 'combatlog events are append-only'); END;

CREATE VIEW events_in_force AS 
            WITH undone AS (
                SELECT campaign, fight, CAST(json_extract(e.data, '$.entry') AS BIGINT) AS entry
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
        ;

CREATE VIEW combatants AS 
            SELECT campaign, fight, id, name FROM (
                SELECT campaign, fight, json_extract(e.data, '$.character.id') AS id, json_extract(e.data, '$.character.name') AS name,
                    ROW_NUMBER() OVER (
                        PARTITION BY campaign, fight, json_extract(e.data, '$.character.id') ORDER BY entry DESC, position DESC
                    ) AS newest
                FROM events_in_force e WHERE type IN ('joined', 'sheet_changed')
            ) AS named WHERE newest = 1
        ;

CREATE VIEW attacks AS 
            SELECT c.name AS campaign, f.name AS fight, e.fight AS fight_number,
                e.entry, e.position, attacker.name AS attacker, attacker.id AS attacker_id, target.name AS target, target.id AS target_id, json_extract(e.data, '$.weapon') AS weapon, CAST(json_extract(e.data, '$.roll.sum') AS BIGINT) AS roll, CAST(json_extract(e.data, '$.target_number.value') AS BIGINT) AS target_number, CAST(json_extract(e.data, '$.success_number.value') AS BIGINT) AS success_number, CASE WHEN json_extract(e.data, '$.hit') = 1 THEN 1 ELSE 0 END AS hit, CASE WHEN json_extract(e.data, '$.critical') = 1 THEN 1 ELSE 0 END AS critical, CAST(json_extract(e.data, '$.column_shifts.value') AS BIGINT) AS column_shifts, CAST(json_extract(e.data, '$.raps.value') AS BIGINT) AS raps, CAST(json_extract(e.data, '$.cause[0]') AS BIGINT) AS cause_entry, CAST(json_extract(e.data, '$.cause[1]') AS BIGINT) AS cause_position
            FROM events_in_force e
            JOIN campaigns c ON c.campaign = e.campaign
            JOIN fights f ON f.campaign = e.campaign AND f.fight = e.fight
            LEFT JOIN combatants attacker ON attacker.campaign = e.campaign AND attacker.fight = e.fight AND attacker.id = json_extract(e.data, '$.attacker') LEFT JOIN combatants target ON target.campaign = e.campaign AND target.fight = e.fight AND target.id = json_extract(e.data, '$.target')
            WHERE e.type = 'attack'
        ;

CREATE VIEW bounces AS 
            SELECT c.name AS campaign, f.name AS fight, e.fight AS fight_number,
                e.entry, e.position, attacker.name AS attacker, attacker.id AS attacker_id, target.name AS target, target.id AS target_id, json_extract(e.data, '$.surface') AS surface, CAST(json_extract(e.data, '$.cause[0]') AS BIGINT) AS cause_entry, CAST(json_extract(e.data, '$.cause[1]') AS BIGINT) AS cause_position
            FROM events_in_force e
            JOIN campaigns c ON c.campaign = e.campaign
            JOIN fights f ON f.campaign = e.campaign AND f.fight = e.fight
            LEFT JOIN combatants attacker ON attacker.campaign = e.campaign AND attacker.fight = e.fight AND attacker.id = json_extract(e.data, '$.attacker') LEFT JOIN combatants target ON target.campaign = e.campaign AND target.fight = e.fight AND target.id = json_extract(e.data, '$.target')
            WHERE e.type = 'bounce'
        ;

CREATE VIEW knockbacks AS 
            SELECT c.name AS campaign, f.name AS fight, e.fight AS fight_number,
                e.entry, e.position, target.name AS target, target.id AS target_id, caused_by.name AS caused_by, caused_by.id AS caused_by_id, CAST(json_extract(e.data, '$.distance.value') AS BIGINT) AS distance, json_extract(e.data, '$.unit') AS unit, CAST(json_extract(e.data, '$.cause[0]') AS BIGINT) AS cause_entry, CAST(json_extract(e.data, '$.cause[1]') AS BIGINT) AS cause_position
            FROM events_in_force e
            JOIN campaigns c ON c.campaign = e.campaign
            JOIN fights f ON f.campaign = e.campaign AND f.fight = e.fight
            LEFT JOIN combatants target ON target.campaign = e.campaign AND target.fight = e.fight AND target.id = json_extract(e.data, '$.target') LEFT JOIN combatants caused_by ON caused_by.campaign = e.campaign AND caused_by.fight = e.fight AND caused_by.id = json_extract(e.data, '$.by')
            WHERE e.type = 'knockback'
        ;

CREATE VIEW collisions AS 
            SELECT c.name AS campaign, f.name AS fight, e.fight AS fight_number,
                e.entry, e.position, target.name AS target, target.id AS target_id, struck.name AS struck, struck.id AS struck_id, caused_by.name AS caused_by, caused_by.id AS caused_by_id, CAST(json_extract(e.data, '$.distance.value') AS BIGINT) AS distance, CAST(json_extract(e.data, '$.velocity.value') AS BIGINT) AS velocity, json_extract(e.data, '$.dice') AS dice, CASE WHEN json_extract(e.data, '$.sharp') = 1 THEN 1 ELSE 0 END AS sharp, CAST(json_extract(e.data, '$.cause[0]') AS BIGINT) AS cause_entry, CAST(json_extract(e.data, '$.cause[1]') AS BIGINT) AS cause_position
            FROM events_in_force e
            JOIN campaigns c ON c.campaign = e.campaign
            JOIN fights f ON f.campaign = e.campaign AND f.fight = e.fight
            LEFT JOIN combatants target ON target.campaign = e.campaign AND target.fight = e.fight AND target.id = json_extract(e.data, '$.target') LEFT JOIN combatants struck ON struck.campaign = e.campaign AND struck.fight = e.fight AND struck.id = json_extract(e.data, '$.into') LEFT JOIN combatants caused_by ON caused_by.campaign = e.campaign AND caused_by.fight = e.fight AND caused_by.id = json_extract(e.data, '$.by')
            WHERE e.type = 'collision'
        ;

CREATE VIEW damage AS 
            SELECT c.name AS campaign, f.name AS fight, e.fight AS fight_number,
                e.entry, e.position, target.name AS target, target.id AS target_id, caused_by.name AS caused_by, caused_by.id AS caused_by_id, json_extract(e.data, '$.source') AS source, json_extract(e.data, '$.pool') AS pool, CAST(json_extract(e.data, '$.amount.value') AS BIGINT) AS amount, COALESCE(bought_off.points, 0) AS bought_off, CAST(json_extract(e.data, '$.basic.value') AS BIGINT) AS basic, CASE WHEN json_extract(e.data, '$.lethal') = 1 THEN 1 ELSE 0 END AS lethal, CAST(json_extract(e.data, '$.cause[0]') AS BIGINT) AS cause_entry, CAST(json_extract(e.data, '$.cause[1]') AS BIGINT) AS cause_position
            FROM events_in_force e
            JOIN campaigns c ON c.campaign = e.campaign
            JOIN fights f ON f.campaign = e.campaign AND f.fight = e.fight
            LEFT JOIN combatants target ON target.campaign = e.campaign AND target.fight = e.fight AND target.id = json_extract(e.data, '$.target') LEFT JOIN combatants caused_by ON caused_by.campaign = e.campaign AND caused_by.fight = e.fight AND caused_by.id = json_extract(e.data, '$.by') LEFT JOIN (
            SELECT campaign, fight, CAST(json_extract(e.data, '$.cause[0]') AS BIGINT) AS entry,
                CAST(json_extract(e.data, '$.cause[1]') AS BIGINT) AS position,
                CAST(SUM(CAST(json_extract(e.data, '$.amount.value') AS BIGINT)) AS BIGINT) AS points
            FROM events_in_force e WHERE type = 'last_ditch' GROUP BY 1, 2, 3, 4
        ) bought_off ON bought_off.campaign = e.campaign AND bought_off.fight = e.fight AND bought_off.entry = e.entry AND bought_off.position = e.position
            WHERE e.type = 'damage'
        ;
