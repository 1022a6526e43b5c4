CREATE OR REPLACE FUNCTION combatlog_refuse() RETURNS trigger LANGUAGE plpgsql AS $$BEGIN RAISE EXCEPTION 'combatlog events are append-only'; END$$;

CREATE TRIGGER events_no_update BEFORE UPDATE ON events FOR EACH STATEMENT EXECUTE FUNCTION combatlog_refuse();

ALTER TABLE events ENABLE ALWAYS TRIGGER events_no_update;

CREATE TRIGGER events_no_delete BEFORE DELETE ON events FOR EACH STATEMENT EXECUTE FUNCTION combatlog_refuse();

ALTER TABLE events ENABLE ALWAYS TRIGGER events_no_delete;

CREATE TRIGGER events_no_truncate BEFORE TRUNCATE ON events FOR EACH STATEMENT EXECUTE FUNCTION combatlog_refuse();

ALTER TABLE events ENABLE ALWAYS TRIGGER events_no_truncate;

CREATE VIEW events_in_force AS 
            WITH undone AS (
                SELECT campaign, fight, CAST((e.data::json #>> '{entry}') AS BIGINT) AS entry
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
                SELECT campaign, fight, (e.data::json #>> '{character,id}') AS id, (e.data::json #>> '{character,name}') AS name,
                    ROW_NUMBER() OVER (
                        PARTITION BY campaign, fight, (e.data::json #>> '{character,id}') ORDER BY entry DESC, position DESC
                    ) AS newest
                FROM events_in_force e WHERE type IN ('joined', 'sheet_changed')
            ) AS named WHERE newest = 1
        ;

CREATE VIEW attacks AS 
            SELECT c.name AS campaign, f.name AS fight, e.fight AS fight_number,
                e.entry, e.position, attacker.name AS attacker, attacker.id AS attacker_id, target.name AS target, target.id AS target_id, (e.data::json #>> '{weapon}') AS weapon, CAST((e.data::json #>> '{roll,sum}') AS BIGINT) AS roll, CAST((e.data::json #>> '{target_number,value}') AS BIGINT) AS target_number, CAST((e.data::json #>> '{success_number,value}') AS BIGINT) AS success_number, CASE WHEN (e.data::json #>> '{hit}') = 'true' THEN 1 ELSE 0 END AS hit, CASE WHEN (e.data::json #>> '{critical}') = 'true' THEN 1 ELSE 0 END AS critical, CAST((e.data::json #>> '{column_shifts,value}') AS BIGINT) AS column_shifts, CAST((e.data::json #>> '{raps,value}') AS BIGINT) AS raps, CAST((e.data::json #>> '{cause,0}') AS BIGINT) AS cause_entry, CAST((e.data::json #>> '{cause,1}') AS BIGINT) AS cause_position
            FROM events_in_force e
            JOIN campaigns c ON c.campaign = e.campaign
            JOIN fights f ON f.campaign = e.campaign AND f.fight = e.fight
            LEFT JOIN combatants attacker ON attacker.campaign = e.campaign AND attacker.fight = e.fight AND attacker.id = (e.data::json #>> '{attacker}') LEFT JOIN combatants target ON target.campaign = e.campaign AND target.fight = e.fight AND target.id = (e.data::json #>> '{target}')
            WHERE e.type = 'attack'
        ;

CREATE VIEW bounces AS 
            SELECT c.name AS campaign, f.name AS fight, e.fight AS fight_number,
                e.entry, e.position, attacker.name AS attacker, attacker.id AS attacker_id, target.name AS target, target.id AS target_id, (e.data::json #>> '{surface}') AS surface, CAST((e.data::json #>> '{cause,0}') AS BIGINT) AS cause_entry, CAST((e.data::json #>> '{cause,1}') AS BIGINT) AS cause_position
            FROM events_in_force e
            JOIN campaigns c ON c.campaign = e.campaign
            JOIN fights f ON f.campaign = e.campaign AND f.fight = e.fight
            LEFT JOIN combatants attacker ON attacker.campaign = e.campaign AND attacker.fight = e.fight AND attacker.id = (e.data::json #>> '{attacker}') LEFT JOIN combatants target ON target.campaign = e.campaign AND target.fight = e.fight AND target.id = (e.data::json #>> '{target}')
            WHERE e.type = 'bounce'
        ;

CREATE VIEW knockbacks AS 
            SELECT c.name AS campaign, f.name AS fight, e.fight AS fight_number,
                e.entry, e.position, target.name AS target, target.id AS target_id, caused_by.name AS caused_by, caused_by.id AS caused_by_id, CAST((e.data::json #>> '{distance,value}') AS BIGINT) AS distance, (e.data::json #>> '{unit}') AS unit, CAST((e.data::json #>> '{cause,0}') AS BIGINT) AS cause_entry, CAST((e.data::json #>> '{cause,1}') AS BIGINT) AS cause_position
            FROM events_in_force e
            JOIN campaigns c ON c.campaign = e.campaign
            JOIN fights f ON f.campaign = e.campaign AND f.fight = e.fight
            LEFT JOIN combatants target ON target.campaign = e.campaign AND target.fight = e.fight AND target.id = (e.data::json #>> '{target}') LEFT JOIN combatants caused_by ON caused_by.campaign = e.campaign AND caused_by.fight = e.fight AND caused_by.id = (e.data::json #>> '{by}')
            WHERE e.type = 'knockback'
        ;

CREATE VIEW collisions AS 
            SELECT c.name AS campaign, f.name AS fight, e.fight AS fight_number,
                e.entry, e.position, target.name AS target, target.id AS target_id, struck.name AS struck, struck.id AS struck_id, caused_by.name AS caused_by, caused_by.id AS caused_by_id, CAST((e.data::json #>> '{distance,value}') AS BIGINT) AS distance, CAST((e.data::json #>> '{velocity,value}') AS BIGINT) AS velocity, (e.data::json #>> '{dice}') AS dice, CASE WHEN (e.data::json #>> '{sharp}') = 'true' THEN 1 ELSE 0 END AS sharp, CAST((e.data::json #>> '{cause,0}') AS BIGINT) AS cause_entry, CAST((e.data::json #>> '{cause,1}') AS BIGINT) AS cause_position
            FROM events_in_force e
            JOIN campaigns c ON c.campaign = e.campaign
            JOIN fights f ON f.campaign = e.campaign AND f.fight = e.fight
            LEFT JOIN combatants target ON target.campaign = e.campaign AND target.fight = e.fight AND target.id = (e.data::json #>> '{target}') LEFT JOIN combatants struck ON struck.campaign = e.campaign AND struck.fight = e.fight AND struck.id = (e.data::json #>> '{into}') LEFT JOIN combatants caused_by ON caused_by.campaign = e.campaign AND caused_by.fight = e.fight AND caused_by.id = (e.data::json #>> '{by}')
            WHERE e.type = 'collision'
        ;

CREATE VIEW damage AS 
            SELECT c.name AS campaign, f.name AS fight, e.fight AS fight_number,
                e.entry, e.position, target.name AS target, target.id AS target_id, caused_by.name AS caused_by, caused_by.id AS caused_by_id, (e.data::json #>> '{source}') AS source, (e.data::json #>> '{pool}') AS pool, CAST((e.data::json #>> '{amount,value}') AS BIGINT) AS amount, COALESCE(bought_off.points, 0) AS bought_off, CAST((e.data::json #>> '{basic,value}') AS BIGINT) AS basic, CASE WHEN (e.data::json #>> '{lethal}') = 'true' THEN 1 ELSE 0 END AS lethal, CAST((e.data::json #>> '{cause,0}') AS BIGINT) AS cause_entry, CAST((e.data::json #>> '{cause,1}') AS BIGINT) AS cause_position
            FROM events_in_force e
            JOIN campaigns c ON c.campaign = e.campaign
            JOIN fights f ON f.campaign = e.campaign AND f.fight = e.fight
            LEFT JOIN combatants target ON target.campaign = e.campaign AND target.fight = e.fight AND target.id = (e.data::json #>> '{target}') LEFT JOIN combatants caused_by ON caused_by.campaign = e.campaign AND caused_by.fight = e.fight AND caused_by.id = (e.data::json #>> '{by}') LEFT JOIN (
            SELECT campaign, fight, CAST((e.data::json #>> '{cause,0}') AS BIGINT) AS entry,
                CAST((e.data::json #>> '{cause,1}') AS BIGINT) AS position,
                CAST(SUM(CAST((e.data::json #>> '{amount,value}') AS BIGINT)) AS BIGINT) AS points
            FROM events_in_force e WHERE type = 'last_ditch' GROUP BY 1, 2, 3, 4
        ) bought_off ON bought_off.campaign = e.campaign AND bought_off.fight = e.fight AND bought_off.entry = e.entry AND bought_off.position = e.position
            WHERE e.type = 'damage'
        ;
