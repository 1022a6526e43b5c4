SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

CREATE FUNCTION public.combatlog_refuse() RETURNS trigger
    LANGUAGE plpgsql
    AS $$BEGIN RAISE EXCEPTION 'combatlog events are append-only'; END$$;

SET default_tablespace = '';

SET default_table_access_method = heap;

CREATE TABLE public.alembic_version (
    version_num character varying(32) NOT NULL
);

CREATE TABLE public.appearances (
    campaign text NOT NULL,
    seq bigint NOT NULL,
    who text NOT NULL,
    fight integer NOT NULL
);

CREATE TABLE public.campaigns (
    campaign text NOT NULL,
    seq bigint NOT NULL,
    name text NOT NULL,
    system text NOT NULL
);

CREATE TABLE public.events (
    campaign text NOT NULL,
    seq bigint NOT NULL,
    fight integer NOT NULL,
    entry integer NOT NULL,
    revision integer NOT NULL,
    "position" integer NOT NULL,
    type text NOT NULL,
    version integer NOT NULL,
    data text NOT NULL,
    hash text NOT NULL
);

CREATE VIEW public.events_in_force AS
 WITH undone AS (
         SELECT e_1.campaign,
            e_1.fight,
            (((e_1.data)::json #>> '{entry}'::text[]))::bigint AS entry
           FROM public.events e_1
          WHERE (e_1.type = 'undo'::text)
        ), latest AS (
         SELECT h.campaign,
            h.fight,
            h.entry,
            max(h.revision) AS revision
           FROM ((public.events h
             LEFT JOIN undone a ON (((a.campaign = h.campaign) AND (a.fight = h.fight) AND (a.entry = h.entry))))
             LEFT JOIN undone b ON (((b.campaign = h.campaign) AND (b.fight = h.fight) AND (b.entry = h.revision))))
          WHERE ((h.type = 'entry'::text) AND (a.entry IS NULL) AND (b.entry IS NULL))
          GROUP BY h.campaign, h.fight, h.entry
        )
 SELECT e.campaign,
    e.seq,
    e.fight,
    e.entry,
    e.revision,
    e."position",
    e.type,
    e.version,
    e.data,
    e.hash
   FROM (public.events e
     JOIN latest l ON (((l.campaign = e.campaign) AND (l.fight = e.fight) AND (l.entry = e.entry) AND (l.revision = e.revision))));

CREATE VIEW public.combatants AS
 SELECT named.campaign,
    named.fight,
    named.id,
    named.name
   FROM ( SELECT e.campaign,
            e.fight,
            ((e.data)::json #>> '{character,id}'::text[]) AS id,
            ((e.data)::json #>> '{character,name}'::text[]) AS name,
            row_number() OVER (PARTITION BY e.campaign, e.fight, ((e.data)::json #>> '{character,id}'::text[]) ORDER BY e.entry DESC, e."position" DESC) AS newest
           FROM public.events_in_force e
          WHERE (e.type = ANY (ARRAY['joined'::text, 'sheet_changed'::text]))) named
  WHERE (named.newest = 1);

CREATE TABLE public.fights (
    campaign text NOT NULL,
    seq bigint NOT NULL,
    fight integer NOT NULL,
    name text NOT NULL,
    interlude boolean NOT NULL
);

CREATE VIEW public.attacks AS
 SELECT c.name AS campaign,
    f.name AS fight,
    e.fight AS fight_number,
    e.entry,
    e."position",
    attacker.name AS attacker,
    attacker.id AS attacker_id,
    target.name AS target,
    target.id AS target_id,
    ((e.data)::json #>> '{weapon}'::text[]) AS weapon,
    (((e.data)::json #>> '{roll,sum}'::text[]))::bigint AS roll,
    (((e.data)::json #>> '{target_number,value}'::text[]))::bigint AS target_number,
    (((e.data)::json #>> '{success_number,value}'::text[]))::bigint AS success_number,
        CASE
            WHEN (((e.data)::json #>> '{hit}'::text[]) = 'true'::text) THEN 1
            ELSE 0
        END AS hit,
        CASE
            WHEN (((e.data)::json #>> '{critical}'::text[]) = 'true'::text) THEN 1
            ELSE 0
        END AS critical,
    (((e.data)::json #>> '{column_shifts,value}'::text[]))::bigint AS column_shifts,
    (((e.data)::json #>> '{raps,value}'::text[]))::bigint AS raps,
    (((e.data)::json #>> '{cause,0}'::text[]))::bigint AS cause_entry,
    (((e.data)::json #>> '{cause,1}'::text[]))::bigint AS cause_position
   FROM ((((public.events_in_force e
     JOIN public.campaigns c ON ((c.campaign = e.campaign)))
     JOIN public.fights f ON (((f.campaign = e.campaign) AND (f.fight = e.fight))))
     LEFT JOIN public.combatants attacker ON (((attacker.campaign = e.campaign) AND (attacker.fight = e.fight) AND (attacker.id = ((e.data)::json #>> '{attacker}'::text[])))))
     LEFT JOIN public.combatants target ON (((target.campaign = e.campaign) AND (target.fight = e.fight) AND (target.id = ((e.data)::json #>> '{target}'::text[])))))
  WHERE (e.type = 'attack'::text);

CREATE VIEW public.bounces AS
 SELECT c.name AS campaign,
    f.name AS fight,
    e.fight AS fight_number,
    e.entry,
    e."position",
    attacker.name AS attacker,
    attacker.id AS attacker_id,
    target.name AS target,
    target.id AS target_id,
    ((e.data)::json #>> '{surface}'::text[]) AS surface,
    (((e.data)::json #>> '{cause,0}'::text[]))::bigint AS cause_entry,
    (((e.data)::json #>> '{cause,1}'::text[]))::bigint AS cause_position
   FROM ((((public.events_in_force e
     JOIN public.campaigns c ON ((c.campaign = e.campaign)))
     JOIN public.fights f ON (((f.campaign = e.campaign) AND (f.fight = e.fight))))
     LEFT JOIN public.combatants attacker ON (((attacker.campaign = e.campaign) AND (attacker.fight = e.fight) AND (attacker.id = ((e.data)::json #>> '{attacker}'::text[])))))
     LEFT JOIN public.combatants target ON (((target.campaign = e.campaign) AND (target.fight = e.fight) AND (target.id = ((e.data)::json #>> '{target}'::text[])))))
  WHERE (e.type = 'bounce'::text);

CREATE VIEW public.collisions AS
 SELECT c.name AS campaign,
    f.name AS fight,
    e.fight AS fight_number,
    e.entry,
    e."position",
    target.name AS target,
    target.id AS target_id,
    struck.name AS struck,
    struck.id AS struck_id,
    caused_by.name AS caused_by,
    caused_by.id AS caused_by_id,
    (((e.data)::json #>> '{distance,value}'::text[]))::bigint AS distance,
    (((e.data)::json #>> '{velocity,value}'::text[]))::bigint AS velocity,
    ((e.data)::json #>> '{dice}'::text[]) AS dice,
        CASE
            WHEN (((e.data)::json #>> '{sharp}'::text[]) = 'true'::text) THEN 1
            ELSE 0
        END AS sharp,
    (((e.data)::json #>> '{cause,0}'::text[]))::bigint AS cause_entry,
    (((e.data)::json #>> '{cause,1}'::text[]))::bigint AS cause_position
   FROM (((((public.events_in_force e
     JOIN public.campaigns c ON ((c.campaign = e.campaign)))
     JOIN public.fights f ON (((f.campaign = e.campaign) AND (f.fight = e.fight))))
     LEFT JOIN public.combatants target ON (((target.campaign = e.campaign) AND (target.fight = e.fight) AND (target.id = ((e.data)::json #>> '{target}'::text[])))))
     LEFT JOIN public.combatants struck ON (((struck.campaign = e.campaign) AND (struck.fight = e.fight) AND (struck.id = ((e.data)::json #>> '{into}'::text[])))))
     LEFT JOIN public.combatants caused_by ON (((caused_by.campaign = e.campaign) AND (caused_by.fight = e.fight) AND (caused_by.id = ((e.data)::json #>> '{by}'::text[])))))
  WHERE (e.type = 'collision'::text);

CREATE VIEW public.damage AS
 SELECT c.name AS campaign,
    f.name AS fight,
    e.fight AS fight_number,
    e.entry,
    e."position",
    target.name AS target,
    target.id AS target_id,
    caused_by.name AS caused_by,
    caused_by.id AS caused_by_id,
    ((e.data)::json #>> '{source}'::text[]) AS source,
    ((e.data)::json #>> '{pool}'::text[]) AS pool,
    (((e.data)::json #>> '{amount,value}'::text[]))::bigint AS amount,
    COALESCE(bought_off.points, (0)::bigint) AS bought_off,
    (((e.data)::json #>> '{basic,value}'::text[]))::bigint AS basic,
        CASE
            WHEN (((e.data)::json #>> '{lethal}'::text[]) = 'true'::text) THEN 1
            ELSE 0
        END AS lethal,
    (((e.data)::json #>> '{cause,0}'::text[]))::bigint AS cause_entry,
    (((e.data)::json #>> '{cause,1}'::text[]))::bigint AS cause_position
   FROM (((((public.events_in_force e
     JOIN public.campaigns c ON ((c.campaign = e.campaign)))
     JOIN public.fights f ON (((f.campaign = e.campaign) AND (f.fight = e.fight))))
     LEFT JOIN public.combatants target ON (((target.campaign = e.campaign) AND (target.fight = e.fight) AND (target.id = ((e.data)::json #>> '{target}'::text[])))))
     LEFT JOIN public.combatants caused_by ON (((caused_by.campaign = e.campaign) AND (caused_by.fight = e.fight) AND (caused_by.id = ((e.data)::json #>> '{by}'::text[])))))
     LEFT JOIN ( SELECT e_1.campaign,
            e_1.fight,
            (((e_1.data)::json #>> '{cause,0}'::text[]))::bigint AS entry,
            (((e_1.data)::json #>> '{cause,1}'::text[]))::bigint AS "position",
            (sum((((e_1.data)::json #>> '{amount,value}'::text[]))::bigint))::bigint AS points
           FROM public.events_in_force e_1
          WHERE (e_1.type = 'last_ditch'::text)
          GROUP BY e_1.campaign, e_1.fight, (((e_1.data)::json #>> '{cause,0}'::text[]))::bigint, (((e_1.data)::json #>> '{cause,1}'::text[]))::bigint) bought_off ON (((bought_off.campaign = e.campaign) AND (bought_off.fight = e.fight) AND (bought_off.entry = e.entry) AND (bought_off."position" = e."position"))))
  WHERE (e.type = 'damage'::text);

CREATE TABLE public.departures (
    campaign text NOT NULL,
    who text NOT NULL,
    fight integer NOT NULL,
    known_as text,
    conditions text NOT NULL,
    misbeliefs text NOT NULL
);

CREATE VIEW public.knockbacks AS
 SELECT c.name AS campaign,
    f.name AS fight,
    e.fight AS fight_number,
    e.entry,
    e."position",
    target.name AS target,
    target.id AS target_id,
    caused_by.name AS caused_by,
    caused_by.id AS caused_by_id,
    (((e.data)::json #>> '{distance,value}'::text[]))::bigint AS distance,
    ((e.data)::json #>> '{unit}'::text[]) AS unit,
    (((e.data)::json #>> '{cause,0}'::text[]))::bigint AS cause_entry,
    (((e.data)::json #>> '{cause,1}'::text[]))::bigint AS cause_position
   FROM ((((public.events_in_force e
     JOIN public.campaigns c ON ((c.campaign = e.campaign)))
     JOIN public.fights f ON (((f.campaign = e.campaign) AND (f.fight = e.fight))))
     LEFT JOIN public.combatants target ON (((target.campaign = e.campaign) AND (target.fight = e.fight) AND (target.id = ((e.data)::json #>> '{target}'::text[])))))
     LEFT JOIN public.combatants caused_by ON (((caused_by.campaign = e.campaign) AND (caused_by.fight = e.fight) AND (caused_by.id = ((e.data)::json #>> '{by}'::text[])))))
  WHERE (e.type = 'knockback'::text);

CREATE TABLE public.postings (
    campaign text NOT NULL,
    players boolean NOT NULL,
    who text NOT NULL,
    pool text NOT NULL,
    fight integer NOT NULL,
    place integer NOT NULL,
    arrived bigint NOT NULL,
    stint bigint NOT NULL,
    entry integer NOT NULL,
    kind text NOT NULL,
    change bigint NOT NULL,
    balance bigint NOT NULL,
    about text NOT NULL
);

CREATE TABLE public.requests (
    campaign text NOT NULL,
    seq bigint NOT NULL,
    key text NOT NULL,
    fight integer NOT NULL,
    entry integer NOT NULL
);

CREATE TABLE public.seats (
    digest text NOT NULL,
    who text NOT NULL
);

CREATE TABLE public.stints (
    campaign text NOT NULL,
    fight integer NOT NULL,
    seq bigint NOT NULL,
    entry integer NOT NULL,
    began text NOT NULL,
    ended text NOT NULL,
    interlude boolean NOT NULL
);

CREATE TABLE public.summaries (
    campaign text NOT NULL,
    fight integer NOT NULL,
    stale boolean NOT NULL,
    seq bigint NOT NULL,
    began text NOT NULL,
    known boolean NOT NULL,
    outcome text NOT NULL,
    known_outcome text NOT NULL
);

CREATE TABLE public.tallies (
    campaign text NOT NULL,
    fight integer NOT NULL,
    stint bigint NOT NULL,
    players boolean NOT NULL,
    who text NOT NULL,
    measure text NOT NULL,
    about text NOT NULL,
    amount bigint NOT NULL,
    entry integer
);

CREATE TABLE public.tokens (
    digest text NOT NULL,
    id text NOT NULL,
    campaign text NOT NULL,
    role text NOT NULL,
    name text NOT NULL,
    created text NOT NULL,
    revoked text
);

INSERT INTO public.alembic_version VALUES ('0002');

INSERT INTO public.appearances VALUES ('2ac3018ef8f16d67', 11, '#1', 1);
INSERT INTO public.appearances VALUES ('2ac3018ef8f16d67', 12, '#2', 1);
INSERT INTO public.appearances VALUES ('2ac3018ef8f16d67', 94, '#1', 2);
INSERT INTO public.appearances VALUES ('2ac3018ef8f16d67', 95, '#2', 2);
INSERT INTO public.appearances VALUES ('2ac3018ef8f16d67', 96, '#3', 2);
INSERT INTO public.appearances VALUES ('2ac3018ef8f16d67', 180, '#1', 3);
INSERT INTO public.appearances VALUES ('2ac3018ef8f16d67', 181, '#3', 3);
INSERT INTO public.appearances VALUES ('c8550174a7ed9f31', 8, '#1', 1);
INSERT INTO public.appearances VALUES ('c8550174a7ed9f31', 9, '#2', 1);
INSERT INTO public.appearances VALUES ('c8550174a7ed9f31', 125, '#1', 2);
INSERT INTO public.appearances VALUES ('c8550174a7ed9f31', 126, '#2', 2);
INSERT INTO public.appearances VALUES ('c8550174a7ed9f31', 128, '#2', 2);

INSERT INTO public.campaigns VALUES ('2ac3018ef8f16d67', 1, 'GURPS', 'gurps');
INSERT INTO public.campaigns VALUES ('c8550174a7ed9f31', 1, 'MEGS', 'megs');

INSERT INTO public.departures VALUES ('2ac3018ef8f16d67', '#1', 1, 'Ada', '[]', '{}');
INSERT INTO public.departures VALUES ('2ac3018ef8f16d67', '#2', 1, 'Brute', '[]', '{}');
INSERT INTO public.departures VALUES ('2ac3018ef8f16d67', '#1', 2, 'Ada', '["tired"]', '{}');
INSERT INTO public.departures VALUES ('2ac3018ef8f16d67', '#2', 2, 'Brute', '["prone"]', '{}');
INSERT INTO public.departures VALUES ('2ac3018ef8f16d67', '#3', 2, 'Cat', '[]', '{}');
INSERT INTO public.departures VALUES ('c8550174a7ed9f31', '#1', 1, 'Anvil', '[]', '{}');
INSERT INTO public.departures VALUES ('c8550174a7ed9f31', '#2', 1, 'Thug', '[]', '{}');

INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 1, 0, 1, 0, 0, 'campaign', 1, '{"meta":{"at":"2027-01-01T07:31:01Z","by":"GM"},"rules":{},"name":"GURPS","system":"gurps"}', 'cb9ecdfb439f4ee4d765b57bcf9495487a69473cc74d4a8cb5a32e8e160b0297');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 2, 0, 2, 0, 0, 'house_rules', 1, '{"meta":{"at":"2027-01-01T07:31:01Z","by":"GM"},"rules":{"bounce_loss":"compound"}}', 'bc14e684d18b65ef272ef4981f465b9f3d6ddeca21d1b6f36049b6e80003331b');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 3, 0, 3, 0, 0, 'character', 1, '{"meta":{"at":"2027-01-01T07:31:01Z","by":"GM"},"character":{"id":"#1","name":"Ada","sheet":{"dx":14,"per":13}}}', '6a9568561538338401be16648dbc9c30cb678dbec866d8d6e0fe967edfc1a55e');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 4, 0, 4, 0, 0, 'character', 1, '{"meta":{"at":"2027-01-01T07:31:01Z","by":"GM"},"character":{"id":"#2","name":"Brute","sheet":{"st":12,"hp":14,"ht":11,"dodge":9,"dr":4}}}', 'e4ec2641c382f1ace8492a145e2483275e6e27944bf2c2bc5001214f3c4843db');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 5, 0, 5, 0, 0, 'character', 1, '{"meta":{"at":"2027-01-01T07:31:01Z","by":"GM"},"character":{"id":"#3","name":"Cat"}}', '527ff3686e08f273252818dbb3adca1e1fe19e7e59f534d4af2d5285da4e7054');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 6, 0, 6, 0, 0, 'character', 1, '{"meta":{"at":"2027-01-01T07:31:01Z","by":"GM"},"character":{"id":"#1","name":"Ada","sheet":{"dx":14,"per":13},"weapons":[{"name":"Bolt","values":{"skill":18,"damage":"5d cr dkb","range":"20/200"}}]}}', '47b95bedb1c2bd46ee09dd5d5328e47a7435157318bd392bff8c45aa197c6f5d');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 7, 0, 7, 0, 0, 'character', 1, '{"meta":{"at":"2027-01-01T07:31:01Z","by":"GM"},"character":{"id":"#1","name":"Ada","sheet":{"dx":14,"per":13},"weapons":[{"name":"Bolt","values":{"skill":18,"damage":"5d cr dkb","range":"20/200"}},{"name":"Dazzle","values":{"skill":18,"affliction":5,"range":"20/200"}}]}}', '983ed5d7e8de184e1a317ae11ec2aa6082535ff96c23ed5af8546f817f4f8fc0');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 8, 0, 8, 0, 0, 'character', 1, '{"meta":{"at":"2027-01-01T07:31:01Z","by":"GM"},"character":{"id":"#1","name":"Ada","sheet":{"dx":14,"per":13},"weapons":[{"name":"Bolt","values":{"skill":18,"damage":"5d cr dkb","range":"20/200"}},{"name":"Dazzle","values":{"skill":18,"affliction":5,"range":"20/200"}},{"name":"Dart","values":{"skill":18,"damage":"1d+2 pi","range":"20/200","follow_up":"2d tox"}}]}}', 'd04d8b9661f0a8cb3d49d5e286cd6d8e5b6f5146917e294e887814421a820a8f');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 9, 1, 1, 0, 0, 'entry', 1, '{"command":"start","action":{"entrants":[{"character":{"id":"#1","name":"Ada","sheet":{"dx":14,"per":13},"weapons":[{"name":"Bolt","values":{"skill":18,"damage":"5d cr dkb","range":"20/200"}},{"name":"Dazzle","values":{"skill":18,"affliction":5,"range":"20/200"}},{"name":"Dart","values":{"skill":18,"damage":"1d+2 pi","range":"20/200","follow_up":"2d tox"}}]},"pools":{"hp":10,"fp":10}},{"character":{"id":"#2","name":"Brute","sheet":{"st":12,"hp":14,"ht":11,"dodge":9,"dr":4}},"pools":{"hp":14,"fp":11}}],"name":"Gantry","rules":{"rules_version":2,"ricochet":"full","bounce_loss":"compound","spent_affliction":"resist","knockback_multiplier":1,"knockdown_penalty":"major","critical_tables":"on","standing":"quick","mooks":"at-zero","npc_dice":"ask"}},"meta":{"at":"2027-01-01T07:31:01Z","by":"GM"},"rules_version":2,"events":4}', '5f20ef233f284eb3115b3d6d2ae4f5f9e59d065bc9343e751e575927740b6a44');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 10, 1, 1, 0, 1, 'fight_started', 1, '{"name":"Gantry","rules":{"rules_version":2,"ricochet":"full","bounce_loss":"compound","spent_affliction":"resist","knockback_multiplier":1,"knockdown_penalty":"major","critical_tables":"on","standing":"quick","mooks":"at-zero","npc_dice":"ask"}}', '8c5156eaeec5fe079ce3c75eaaa62b7cdaab496d36cec6be3138e3119db4d294');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 11, 1, 1, 0, 2, 'joined', 1, '{"character":{"id":"#1","name":"Ada","sheet":{"dx":14,"per":13},"weapons":[{"name":"Bolt","values":{"skill":18,"damage":"5d cr dkb","range":"20/200"}},{"name":"Dazzle","values":{"skill":18,"affliction":5,"range":"20/200"}},{"name":"Dart","values":{"skill":18,"damage":"1d+2 pi","range":"20/200","follow_up":"2d tox"}}]},"pools":{"hp":10,"fp":10}}', '289569897eea61896397b1a8c514b42de184e57742232ed9bd360914f226b3d1');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 12, 1, 1, 0, 3, 'joined', 1, '{"character":{"id":"#2","name":"Brute","sheet":{"st":12,"hp":14,"ht":11,"dodge":9,"dr":4}},"pools":{"hp":14,"fp":11}}', 'e146ed3ba31cbd6bb6a5ae5bed5d2cdff4d3a3d4d2da4b17715f75c7a1ca9b4b');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 13, 1, 1, 0, 4, 'turn', 1, '{"who":"#1","round":1}', 'df4ce831c2372f1a2670367061d65bb74eba91e6b1914609ddccbb28f891d99d');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 14, 1, 2, 0, 0, 'entry', 1, '{"command":"attack","action":{"attacker":"#1","target":"#2","weapon":"Bolt","bounce":[{"name":"wall"},{"name":"ceiling"}],"range":[6,4,3]},"rolls":[{"kind":"attack","who":"#1","dice":"3d","count":3,"sum":9,"source":"typed"}],"meta":{"at":"2027-01-01T07:31:01Z","by":"GM"},"rules_version":2,"events":5}', 'aa3ec5acbccf7db14d001579fa28a95223c151e5c13a30dde08618f4cc3b7e63');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 15, 1, 2, 0, 1, 'acted', 1, '{"who":"#1","weapon":"Bolt"}', '7e54f42d6913b9224f53f925f061977f6f0b0d4b7b0e1c9976a0c77aabdcfb0e');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 16, 1, 2, 0, 2, 'attack', 1, '{"cause":[2,1],"applies":["R1","R2"],"attacker":"#1","target":"#2","hit":true,"weapon":"Bolt","roll":{"kind":"attack","who":"#1","dice":"3d","count":3,"sum":9,"source":"typed"},"target_number":{"value":9,"terms":[{"value":18,"reason":"skill","rule":"G3","whose":"#1"},{"value":-5,"reason":"range","rule":"R5","cell":"up to 15 yd"},{"value":-4,"reason":"two bounces","rule":"R7"}]},"critical":false,"margin":0}', 'f678c99895e8851bd038b8265a0f94e3b0946dd7f83af044b0ab7d4e3572cdcf');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 17, 1, 2, 0, 3, 'bounce', 1, '{"cause":[2,2],"applies":["R4"],"attacker":"#1","target":"#2","surface":"wall"}', '1e4d3db47caf778b5205563d50c599fb0f8ee8083b2f1f050a8b443863670808');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 18, 1, 2, 0, 4, 'bounce', 1, '{"cause":[2,3],"applies":["R4"],"attacker":"#1","target":"#2","surface":"ceiling"}', '04abfc6bd4f34ad0d9b97a6e44125d140ef53a70a2bead7df61d17158dd344f9');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 19, 1, 2, 0, 5, 'owed.defense', 1, '{"cause":[2,4],"who":"#2","origin":2,"target_number":{"value":7,"terms":[{"value":9,"reason":"Dodge","rule":"G5","whose":"#2"},{"value":-2,"reason":"two bounces","rule":"R9"}]},"blow":{"attacker":"#1","target":"#2","weapon":"Bolt","bounce":[{"name":"wall"},{"name":"ceiling"}],"range":[6,4,3],"arms":{"skill":18,"damage":"5d cr dkb","range":"20/200"},"footing":[]},"own":{"value":9,"terms":[{"value":9,"reason":"Dodge","rule":"G5","whose":"#2"}]},"situation":{"value":-2,"terms":[{"value":-2,"reason":"two bounces","rule":"R9"}]},"hits":1}', 'e8667ee5efe14258df3aa20269e19779eeb97e69cd6290c3e21b748039653ee3');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 20, 1, 3, 0, 0, 'entry', 1, '{"command":"roll","action":{"kind":"defense","who":"#2","origin":2,"index":[]},"rolls":[{"kind":"defense","who":"#2","dice":"3d","count":3,"sum":12,"source":"typed"}],"meta":{"at":"2027-01-01T07:31:01Z","by":"GM"},"rules_version":2,"events":3}', '11c695b9e6703a13bc4e89bc488b78933d0c82696d8fd813a040c0c6a8093b31');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 21, 1, 3, 0, 1, 'settled', 1, '{"cause":[2,4],"origin":2,"kind":"defense","who":"#2","how":"answered"}', '7fc04757b4fbf7ee141194b5f0457c9f288380b8bb1b41badf8c99f3abddeb4a');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 22, 1, 3, 0, 2, 'defense', 1, '{"cause":[2,4],"who":"#2","roll":{"kind":"defense","who":"#2","dice":"3d","count":3,"sum":12,"source":"typed"},"target_number":{"value":7,"terms":[{"value":9,"reason":"Dodge","rule":"G5","whose":"#2"},{"value":-2,"reason":"two bounces","rule":"R9"}]},"success":false,"margin":-5,"defense":"dodge","avoided":0}', '09b3d9f6bf8b3bacb15e3bf1998c7bca853cdabb0ac5678df943914813e5eaf6');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 23, 1, 3, 0, 3, 'owed.damage', 1, '{"cause":[2,4],"who":"#1","index":[0],"origin":2,"blow":{"attacker":"#1","target":"#2","weapon":"Bolt","bounce":[{"name":"wall"},{"name":"ceiling"}],"range":[6,4,3],"arms":{"skill":18,"damage":"5d cr dkb","range":"20/200"}}}', 'b9a31269cf6d46cf2d4943b492673383f8102ab412e831656163991d3754da1a');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 24, 1, 4, 0, 0, 'entry', 1, '{"command":"roll","action":{"kind":"damage","who":"#1","origin":2,"index":[0]},"rolls":[{"kind":"damage","who":"#1","index":[0],"dice":"5d","count":5,"sum":17,"source":"typed"}],"meta":{"at":"2027-01-01T07:31:01Z","by":"GM"},"rules_version":2,"events":6}', '39c2109c1b3562a044228081b384aa4e1f797a7be9a90009e15e6a14450ef60e');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 25, 1, 4, 0, 1, 'settled', 1, '{"cause":[2,4],"origin":2,"kind":"damage","who":"#1","index":[0],"how":"answered"}', '724d86f0304d9a6c9d768a54ed2b2b0416f0ba935fcbf454de5a6ff557fc32b5');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 26, 1, 4, 0, 2, 'damage', 1, '{"cause":[2,4],"target":"#2","pool":"hp","amount":{"value":9,"terms":[{"value":13,"reason":"basic damage","rule":"G6"},{"op":"minus","value":4,"reason":"DR","rule":"G7","whose":"#2"}]},"source":"bounced","by":"#1","roll":{"kind":"damage","who":"#1","index":[0],"dice":"5d","count":5,"sum":17,"source":"typed"},"basic":{"value":13,"terms":[{"value":17,"reason":"rolled","rule":"G6"},{"op":"times","value":81,"per":100,"reason":"two bounces","rule":"R10"}]},"damage_type":"cr"}', '2f063d37265c69170def4a64a1c0335371921bb731d20c7c1bf72a8c5ae5fc32');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 27, 1, 4, 0, 3, 'mark', 1, '{"cause":[4,2],"target":"#2","mark":"shock","level":{"value":4,"terms":[{"value":9,"reason":"injury","rule":"G9"},{"op":"at_most","value":4,"reason":"","rule":"G9"}]}}', '938bb646baf6858635f1e58409151e1676db3fd23c7483296e24d315132d1f3d');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 28, 1, 4, 0, 4, 'knockback', 1, '{"cause":[4,2],"target":"#2","origin":2,"by":"#1","distance":{"value":2,"terms":[{"value":13,"reason":"damage","rule":"G14"},{"op":"over","value":10,"reason":"","rule":"G14","parts":[{"value":12,"reason":"ST","rule":"G14","whose":"#2"},{"op":"minus","value":2,"reason":"","rule":"G14"}]},{"op":"times","value":2,"reason":"double knockback","rule":"G14"}]},"unit":"yd"}', '46b7b51c4135182cc0094c20c578db64e38e5170d577bc7449925e0ce28fdef6');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 29, 1, 4, 0, 5, 'owed.knockdown', 1, '{"cause":[4,2],"who":"#2","index":[0],"origin":2,"target_number":{"value":11,"terms":[{"value":11,"reason":"HT","rule":"G10","whose":"#2"}]}}', 'ff032b92e0b517cfc2694091beda2e40f60dffecad234ca1428b781f80c7db96');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 30, 1, 4, 0, 6, 'owed.balance', 1, '{"cause":[4,4],"who":"#2","index":[0],"origin":2,"target_number":{"value":9,"terms":[{"value":10,"reason":"DX","rule":"G14","whose":"#2","default":true},{"value":-1,"reason":"distance","rule":"G14"}]}}', 'fe9b6d8949885f07df65ebdb1acfdb4fb2cf53eff76fbddf5863a9f6e7ebd6ee');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 31, 1, 5, 0, 0, 'entry', 1, '{"command":"roll","action":{"kind":"knockdown","who":"#2","origin":2,"index":[0]},"rolls":[{"kind":"knockdown","who":"#2","index":[0],"dice":"3d","count":3,"sum":9,"source":"typed"}],"meta":{"at":"2027-01-01T07:31:01Z","by":"GM"},"rules_version":2,"events":2}', '628db873afcc0e863b53cda2b4fd04e607bf0651dff83e7082e2c02e55f57499');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 32, 1, 5, 0, 1, 'settled', 1, '{"cause":[4,2],"origin":2,"kind":"knockdown","who":"#2","index":[0],"how":"answered"}', '8b93be6d27e8cd0770e4d81235e2233eb04d440755c0283849a74b6567999dee');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 33, 1, 5, 0, 2, 'knockdown', 1, '{"cause":[4,2],"who":"#2","roll":{"kind":"knockdown","who":"#2","index":[0],"dice":"3d","count":3,"sum":9,"source":"typed"},"target_number":{"value":11,"terms":[{"value":11,"reason":"HT","rule":"G10","whose":"#2"}]},"success":true,"margin":2}', 'a2a9efbcf9754f8a8043471dd68aa8b0c09b502f734d5267eadbbabda99b2f7f');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 34, 1, 6, 0, 0, 'entry', 1, '{"command":"roll","action":{"kind":"balance","who":"#2","origin":2,"index":[0]},"rolls":[{"kind":"balance","who":"#2","index":[0],"dice":"3d","count":3,"sum":8,"source":"typed"}],"meta":{"at":"2027-01-01T07:31:01Z","by":"GM"},"rules_version":2,"events":2}', '1306c95bae208230806b74ccbb5df400bda51572bcbf7f870eff59e294c379fa');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 35, 1, 6, 0, 1, 'settled', 1, '{"cause":[4,4],"origin":2,"kind":"balance","who":"#2","index":[0],"how":"answered"}', '5e2e54e64dd9a77a805c86253800965e1ac0e5aa241bc89760c1c0c6368d3bdd');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 36, 1, 6, 0, 2, 'balance', 1, '{"cause":[4,4],"who":"#2","roll":{"kind":"balance","who":"#2","index":[0],"dice":"3d","count":3,"sum":8,"source":"typed"},"target_number":{"value":9,"terms":[{"value":10,"reason":"DX","rule":"G14","whose":"#2","default":true},{"value":-1,"reason":"distance","rule":"G14"}]},"success":true,"margin":1}', '54a602650e35f6d17d1f4d6baadf085b9412210d9790ce4098206a7301fc0af5');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 37, 1, 7, 0, 0, 'entry', 1, '{"command":"collide","action":{"who":"#2","into":"@window","follows":2,"makes":{"name":"window","values":{"dr":1,"hp":3,"sharp":true}}},"meta":{"at":"2027-01-01T07:31:01Z","by":"GM"},"rules_version":2,"events":3}', '682cda5131d6d7acfb36ebf70bd4a5cedf91c2f89455638bc8c26cc015205d21');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 38, 1, 7, 0, 1, 'joined', 1, '{"character":{"id":"@window","name":"window","sheet":{"dr":1,"hp":3,"sharp":true}},"pools":{"hp":3}}', '90f22c26898ae42fb9d8023bbfbdeb1e95dc6107231ddbe9b0b17cb6e81935a0');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 39, 1, 7, 0, 2, 'collision', 1, '{"cause":[4,4],"applies":["G16"],"target":"#2","into":"@window","by":"#1","sharp":true,"velocity":{"value":2,"terms":[{"value":2,"reason":"yards of knockback","rule":"G15"}]},"momentum":{"value":56,"terms":[{"value":14,"reason":"HP","rule":"G15","whose":"#2"},{"op":"times","value":2,"reason":"velocity","rule":"G15"},{"op":"times","value":2,"reason":"hard surface","rule":"G16"}]},"dice":"1d-1"}', 'df74877a883165c73543ea53431e1331c26a1cf0047dc962ef7a3ec79703aceb');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 40, 1, 7, 0, 3, 'owed.collision', 1, '{"cause":[7,2],"who":"#2","origin":7,"momentum":56,"by":"#1","sharp":true,"into":"@window"}', '47c2c3f4b233813544dabf8a1b064962b6cbbde563b2adb6ba29e0db7ac27e6a');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 41, 1, 8, 0, 0, 'entry', 1, '{"command":"roll","action":{"kind":"collision","who":"#2","origin":7,"index":[]},"rolls":[{"kind":"collision","who":"#2","dice":"1d-1","count":1,"sum":5,"source":"typed"}],"meta":{"at":"2027-01-01T07:31:01Z","by":"GM"},"rules_version":2,"events":5}', 'c43ba48d5fe4d65a60e3573fdee8869f0f5398600cee34e1cad5f5ec3b1b2254');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 42, 1, 8, 0, 1, 'settled', 1, '{"cause":[7,2],"origin":7,"kind":"collision","who":"#2","how":"answered"}', 'f7fe35112abec2fb914b2a190546ce13d6b90994b49f61bcd9085e796de77bbd');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 70, 1, 17, 0, 1, 'undo', 1, '{"entry":16}', '6ddadaefa821e6ebbbd9c22fb2aa42c0ee15b59f7a4bb05132db5a47d1843fa4');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 43, 1, 8, 0, 2, 'damage', 1, '{"cause":[7,2],"target":"#2","pool":"hp","amount":{"value":0,"terms":[{"value":2,"reason":"basic damage","rule":"G6"},{"op":"minus","value":4,"reason":"DR","rule":"G7","whose":"#2"},{"op":"at_least","value":0,"reason":"","rule":"G7"}]},"source":"collision","by":"#1","roll":{"kind":"collision","who":"#2","dice":"1d-1","count":1,"sum":5,"source":"typed"},"basic":{"value":2,"terms":[{"value":4,"reason":"rolled","rule":"G6","parts":[{"value":5,"reason":"on the dice","rule":"G6"},{"value":-1,"reason":"adds","rule":"G6"}]},{"op":"times","value":1,"per":2,"reason":"sharp","rule":"G16"}]},"damage_type":"imp"}', '960c1f59c7352468a8387b8902d6a1772b39dd8450b50b8cab0ef853c0a1d307');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 44, 1, 8, 0, 3, 'damage', 1, '{"cause":[7,2],"target":"@window","pool":"hp","amount":{"value":3,"terms":[{"value":4,"reason":"basic damage","rule":"G6"},{"op":"minus","value":1,"reason":"DR","rule":"G7","whose":"@window"}]},"source":"collision","by":"#1","roll":{"kind":"collision","who":"#2","dice":"1d-1","count":1,"sum":5,"source":"typed"},"basic":{"value":4,"terms":[{"value":4,"reason":"rolled","rule":"G6","parts":[{"value":5,"reason":"on the dice","rule":"G6"},{"value":-1,"reason":"adds","rule":"G6"}]}]},"damage_type":"cr"}', '8436ff7fa5e637978756b064c34d1f68b32fe4495b5693ab6cc766707ccc11da');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 45, 1, 8, 0, 4, 'condition', 1, '{"cause":[8,3],"target":"@window","condition":"broken"}', 'dae861f333572de353153fb4cf7763277025399fc923bf4ecc66dc4bb6c46aa3');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 46, 1, 8, 0, 5, 'broke_through', 1, '{"cause":[8,3],"target":"#2","into":"@window"}', '5e9903cd34bb5cf49677d28869aa8e5e6d2b53f2fa33ae76acd5b4b73d08db8d');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 47, 1, 9, 0, 0, 'entry', 1, '{"command":"heal","action":{"who":"#2","amount":2,"pool":"hp"},"meta":{"at":"2027-01-01T07:31:01Z","by":"GM"},"rules_version":2,"events":1}', '639048dc05f3674abda15dee6db68b5c445d978238a6a9558206bc9d669de867');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 48, 1, 9, 0, 1, 'heal', 1, '{"target":"#2","pool":"hp","amount":{"value":2,"terms":[{"value":2,"reason":"healed","rule":"table"}]}}', 'c0a2e3ab1aadc4875a5b8832886d488a2397240e2fa5e54ce613e6c552b559b6');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 49, 1, 10, 0, 0, 'entry', 1, '{"command":"spend","action":{"who":"#1","amount":2,"pool":"fp"},"meta":{"at":"2027-01-01T07:31:01Z","by":"GM"},"rules_version":2,"events":1}', '99d35d4812405988dab7b08c6eaff3d73eb132bfbab4d96a2d5a1ccc2f953c63');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 50, 1, 10, 0, 1, 'spend', 1, '{"target":"#1","pool":"fp","amount":{"value":2,"terms":[{"value":2,"reason":"spent","rule":"table"}]}}', 'f80db4488bafe512ba1f8005aa5314b83964237548f68f11a31de463543d6e9b');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 51, 1, 11, 0, 0, 'entry', 1, '{"command":"award","action":{"who":"#1","amount":1,"pool":"fp"},"meta":{"at":"2027-01-01T07:31:01Z","by":"GM"},"rules_version":2,"events":1}', '02af04970d753c91b15a106677a7ed76adcf7c5799cd3ce8ad101534f7d39a17');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 52, 1, 11, 0, 1, 'award', 1, '{"target":"#1","pool":"fp","amount":{"value":1,"terms":[{"value":1,"reason":"awarded","rule":"table"}]}}', 'd57295c802ed174384729c5062b43f2e79a90373114e9464864291f141cbdac2');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 53, 0, 9, 0, 0, 'character', 1, '{"meta":{"at":"2027-01-01T07:31:01Z","by":"GM"},"character":{"id":"#2","name":"Brute","sheet":{"st":12,"hp":15,"ht":11,"dodge":9,"dr":4}}}', 'c268885273fd88f326fe1d070c045be776550865454cc76416af991da2851efe');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 54, 1, 12, 0, 0, 'entry', 1, '{"command":"change","action":{"edits":[{"who":"#2","values":{"hp":"15"}}]},"meta":{"at":"2027-01-01T07:31:01Z","by":"GM"},"rules_version":2,"events":2}', '36e8ad04edd4add19bacbe8b38b8c8ec64e3e26b162e4858e6c0ede2f340120b');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 55, 1, 12, 0, 1, 'sheet_changed', 1, '{"target":"#2","character":{"id":"#2","name":"Brute","sheet":{"st":12,"hp":15,"ht":11,"dodge":9,"dr":4}}}', '713441d4090a90e3ea82d89346a29ec5e55491765e449707dc0f635b75bf6f87');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 56, 1, 12, 0, 2, 'adjust', 1, '{"cause":[12,1],"target":"#2","pool":"hp","amount":{"value":1,"terms":[{"value":1,"reason":"with the sheet","rule":"table","whose":"#2"}]}}', 'dd9770cac38b4030a68ff86a7ed40de12f13c5d54489a6af603ab8c2ac8d26dd');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 57, 1, 13, 0, 0, 'entry', 1, '{"command":"ruling","action":{"who":"#2","numbers":{"damage_taken":3},"conditions":{"prone":true},"reason":"a slip"},"meta":{"at":"2027-01-01T07:31:01Z","by":"GM"},"rules_version":2,"events":3}', '51d96f56a863da2d4521972f19da57b39a15e23900aa0aaef91c318e0c7f5ca3');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 58, 1, 13, 0, 1, 'ruling', 1, '{"target":"#2","reason":"a slip"}', '120ec24229476d2a95624b6079b98d8e59486a9ba71802f50b1dcba9cef32a0c');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 59, 1, 13, 0, 2, 'recount', 1, '{"cause":[13,1],"target":"#2","damage_taken":3}', '5dc5393044532a8b4d64abf3686afbff79a55d3406f3307e70f2e1fb3fb33151');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 60, 1, 13, 0, 3, 'condition', 1, '{"cause":[13,1],"applies":["table"],"target":"#2","condition":"prone"}', '4ddede68e23e18fb167d980450baa8a554e9867b7ec9a94503d6d48896a27667');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 61, 1, 14, 0, 0, 'entry', 1, '{"command":"ruling","action":{"who":"#2","conditions":{"prone":false},"reason":"helped up"},"meta":{"at":"2027-01-01T07:31:01Z","by":"GM"},"rules_version":2,"events":2}', 'd2d3cf6362a9a0dc131bc86b9a20ee50a139ee2a1f30cb25c1287c883f9be891');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 62, 1, 14, 0, 1, 'ruling', 1, '{"target":"#2","reason":"helped up"}', 'c14af9662caf3a35d3061b2c643974ba852fa5fe50e58e4f8dfaae162837511e');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 63, 1, 14, 0, 2, 'condition_ended', 1, '{"cause":[14,1],"target":"#2","condition":"prone"}', 'b9965c75ccf19263f2fed42bf95a3ce653505aa1ec8c39c37c8e955062ac80db');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 64, 1, 15, 0, 0, 'entry', 1, '{"command":"note","action":{"text":"The lights go out."},"meta":{"at":"2027-01-01T07:31:01Z","by":"GM"},"rules_version":2,"events":1}', '3ccedc7e75082dba5eef181422a364f2df4724b36d8b34df17169866057d2c0e');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 65, 1, 15, 0, 1, 'note', 1, '{"text":"The lights go out."}', 'cf003167344d6389e82f80a904fd810b590db29470db3029f059b14bb8ef30e1');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 66, 1, 16, 0, 0, 'entry', 1, '{"command":"void","action":{"entry":14,"reason":"they did not"},"meta":{"at":"2027-01-01T07:31:01Z","by":"GM"},"rules_version":2,"events":1,"revisions":1}', '961b79c1b5ad52cf2c5a4220312fdc06707740ab6387e34f709876a6ba6f3218');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 67, 1, 16, 0, 1, 'void', 1, '{"entry":14,"reason":"they did not"}', '8fdbaefc9f923abec805187388da9658c54227f4490f159719d40837d67b7425');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 68, 1, 14, 16, 0, 'entry', 1, '{"command":"ruling","action":{"who":"#2","conditions":{"prone":false},"reason":"helped up"},"void":"action","meta":{"at":"2027-01-01T07:31:01Z","by":"GM"},"rules_version":2,"events":0}', '10755841d51be8a29eaacb7b46d9ca1f31b4bd65f7868f8d62e68bd0fd529146');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 69, 1, 17, 0, 0, 'entry', 1, '{"command":"undo","action":{"entry":16},"meta":{"at":"2027-01-01T07:31:01Z","by":"GM"},"rules_version":2,"events":1}', 'f5a91905cff409e7e5e67976b351fe0786651a701e7b3a78824abe387ebca75a');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 71, 1, 18, 0, 0, 'entry', 1, '{"command":"amend","action":{"entry":9,"changes":["--rule bounce_loss=additive"],"reason":"as agreed","revised":[9]},"meta":{"at":"2027-01-01T07:31:01Z","by":"GM"},"rules_version":2,"events":1,"revisions":1}', '1486c2fcd64a030a4efb05bfdf76d8126d7ef7f12d907f32aebdd56e271928bf');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 72, 1, 18, 0, 1, 'amendment', 1, '{"reason":"as agreed"}', 'c128498c32e277266a85a9b2ce7fc072d03afa9347960a1f1a6e32248db1a4ac');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 73, 1, 9, 18, 0, 'entry', 1, '{"command":"heal","action":{"who":"#2","amount":2,"pool":"hp"},"rules":{"bounce_loss":"additive"},"meta":{"at":"2027-01-01T07:31:01Z","by":"GM"},"rules_version":2,"events":2}', 'c074cd6afb41dd5a55783a10107f7c7865b5c7c9ac577f9bef71c5767c4c4c43');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 74, 1, 9, 18, 1, 'rules_changed', 1, '{"rules":{"bounce_loss":"additive"}}', '42f2c4a643237829acbc078545df222edc1b1991c6426a23f45c124394f8dc81');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 75, 1, 9, 18, 2, 'heal', 1, '{"target":"#2","pool":"hp","amount":{"value":2,"terms":[{"value":2,"reason":"healed","rule":"table"}]}}', '88a2d8309f4abf4a5a8fae39bb8277a678f56bd403c4dd964ebd680c5df1cb47');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 76, 1, 19, 0, 0, 'entry', 1, '{"command":"place","action":{"who":"#1","at":[0,0]},"meta":{"at":"2027-01-01T07:31:01Z","by":"GM"},"rules_version":2,"events":1}', '07a95c8ec05154f5a27b49096d9ff41765516ace4710180e78578aa257efc9ec');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 77, 1, 19, 0, 1, 'moved', 1, '{"target":"#1","at":[0,0],"how":"placed"}', 'd75a78bc8b100f07b8a8ddc4cd7ae431a75e1d94393eabdb00464e378f4ef27b');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 78, 1, 20, 0, 0, 'entry', 1, '{"command":"place","action":{"who":"#2","at":[40,0]},"meta":{"at":"2027-01-01T07:31:01Z","by":"GM"},"rules_version":2,"events":1}', '7b4d79fee3edb2773a14e4bf3a6e3c0201278a51d5a26018ad9fd5ecb9b2fdab');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 79, 1, 20, 0, 1, 'moved', 1, '{"target":"#2","at":[40,0],"how":"placed"}', 'fe1cea3325b336887f29e7934597c2a321ff9aff747f62ba5c6e2e60b082dc16');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 80, 1, 21, 0, 0, 'entry', 1, '{"command":"attack","action":{"attacker":"#1","target":"#2","weapon":"Bolt"},"rolls":[{"kind":"attack","who":"#1","dice":"3d","count":3,"sum":17,"source":"typed"}],"meta":{"at":"2027-01-01T07:31:01Z","by":"GM"},"rules_version":2,"events":6}', '0649e5261f964abd6788ce747b67811788635515a726eaba2724e960e198571b');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 81, 1, 21, 0, 1, 'turn', 1, '{"who":"#2","round":1}', '8bf3522ae24febf04f5e9f7044a94e0a69b4dd80db4504fcba5b8505afeee240');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 82, 1, 21, 0, 2, 'mark_ended', 1, '{"target":"#2","mark":"shock"}', 'ea2376117be8eec34e74ba4684df9f5c63b31cb8ed34f1902186ae9ddfa13712');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 83, 1, 21, 0, 3, 'turn', 1, '{"who":"#1","round":2}', '3ab5baace6ac0e6caf4360c1b47f891397a709bbb5ea98d4e85ffed22c3cc0be');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 84, 1, 21, 0, 4, 'acted', 1, '{"who":"#1","weapon":"Bolt"}', '4dc81c851eb326bac00160856d5ca8a323a7b5c02bd711e26df45e59597dceb0');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 85, 1, 21, 0, 5, 'range', 1, '{"cause":[21,4],"legs":[40],"yards":4}', 'd48801df91d45455f7442188a9a5de5ba847b4e00e44bd2ec3825f488ab514b3');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 86, 1, 21, 0, 6, 'attack', 1, '{"cause":[21,4],"attacker":"#1","target":"#2","hit":false,"weapon":"Bolt","roll":{"kind":"attack","who":"#1","dice":"3d","count":3,"sum":17,"source":"typed"},"target_number":{"value":16,"terms":[{"value":18,"reason":"skill","rule":"G3","whose":"#1"},{"value":-2,"reason":"range","rule":"G2","cell":"up to 5 yd"}]},"critical":false,"margin":-1}', '52f67ee2a59f5f45192ffd29fe8a1aaf5fc18bf409a38844f794f706827f80d2');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 87, 1, 22, 0, 0, 'entry', 1, '{"command":"leave","action":{"who":"#2"},"meta":{"at":"2027-01-01T07:31:01Z","by":"GM"},"rules_version":2,"events":1}', '2f2494ef8f4b245b5105ded0747ee3d31a585e4ef31b84efa035b925e72e3eef');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 88, 1, 22, 0, 1, 'left', 1, '{"target":"#2"}', 'ca19813110d8e54480654da2b545ef07a4c02e4785bcea01c2f53362ad58156d');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 89, 1, 23, 0, 0, 'entry', 1, '{"command":"end","meta":{"at":"2027-01-01T07:31:01Z","by":"GM"},"rules_version":2,"events":1}', '2caa590ef79530b08985aef82b0ca1f386935370c5bf534ea0ebfe0a1f86c39a');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 90, 1, 23, 0, 1, 'fight_ended', 1, '{}', '91715a995976fb4f65ca4c0cbb1389b82f42ed656a571e5bfdceee1ebc000d99');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 91, 0, 10, 0, 0, 'character', 1, '{"meta":{"at":"2027-01-01T07:31:01Z","by":"GM"},"character":{"id":"#1","name":"Ada","sheet":{"dx":14,"per":13},"weapons":[{"name":"Bolt","values":{"skill":18,"damage":"5d cr dkb","range":"20/200"}},{"name":"Dazzle","values":{"skill":18,"affliction":5,"range":"20/200"}},{"name":"Dart","values":{"skill":18,"damage":"1d+2 pi","range":"20/200","follow_up":"2d tox"}},{"name":"Grenade","values":{"skill":16,"damage":"1d cr ex [1d]","range":30,"shots":2}}]}}', 'fa680e59701b3d0f8258b266e6ce3fa4e57c33f6fca5037008e9482b3e20c80e');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 92, 2, 1, 0, 0, 'entry', 1, '{"command":"start","action":{"entrants":[{"character":{"id":"#1","name":"Ada","sheet":{"dx":14,"per":13},"weapons":[{"name":"Bolt","values":{"skill":18,"damage":"5d cr dkb","range":"20/200"}},{"name":"Dazzle","values":{"skill":18,"affliction":5,"range":"20/200"}},{"name":"Dart","values":{"skill":18,"damage":"1d+2 pi","range":"20/200","follow_up":"2d tox"}},{"name":"Grenade","values":{"skill":16,"damage":"1d cr ex [1d]","range":30,"shots":2}}]},"pools":{"hp":10,"fp":10}},{"character":{"id":"#2","name":"Brute","sheet":{"st":12,"hp":15,"ht":11,"dodge":9,"dr":4}},"pools":{"hp":15,"fp":11}},{"character":{"id":"#3","name":"Cat"},"pools":{"hp":10,"fp":10}}],"reset":"fresh","name":"Yard","rules":{"rules_version":2,"ricochet":"full","bounce_loss":"compound","spent_affliction":"resist","knockback_multiplier":1,"knockdown_penalty":"major","critical_tables":"on","standing":"quick","mooks":"at-zero","npc_dice":"ask"}},"meta":{"at":"2027-01-01T07:31:01Z","by":"GM"},"rules_version":2,"events":5}', '78653a6ad563ea34e5cfed9a28f89011a665a83faa4e28b72b9f427e02075855');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 93, 2, 1, 0, 1, 'fight_started', 1, '{"name":"Yard","rules":{"rules_version":2,"ricochet":"full","bounce_loss":"compound","spent_affliction":"resist","knockback_multiplier":1,"knockdown_penalty":"major","critical_tables":"on","standing":"quick","mooks":"at-zero","npc_dice":"ask"}}', '3e48a83e4e4969957c3829bf9e278a6a86ff9b5469425877e7625ce53d19a28b');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 94, 2, 1, 0, 2, 'joined', 1, '{"character":{"id":"#1","name":"Ada","sheet":{"dx":14,"per":13},"weapons":[{"name":"Bolt","values":{"skill":18,"damage":"5d cr dkb","range":"20/200"}},{"name":"Dazzle","values":{"skill":18,"affliction":5,"range":"20/200"}},{"name":"Dart","values":{"skill":18,"damage":"1d+2 pi","range":"20/200","follow_up":"2d tox"}},{"name":"Grenade","values":{"skill":16,"damage":"1d cr ex [1d]","range":30,"shots":2}}]},"pools":{"hp":10,"fp":10}}', '47db50ae8b876aaf45b8471ebb50dc7ab4debd2861974225f855622d58a6074b');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 95, 2, 1, 0, 3, 'joined', 1, '{"character":{"id":"#2","name":"Brute","sheet":{"st":12,"hp":15,"ht":11,"dodge":9,"dr":4}},"pools":{"hp":15,"fp":11}}', '82e11f61634738c88476f9c6f7117970770f94bc1c299b008d8fb3c04b1dad0f');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 96, 2, 1, 0, 4, 'joined', 1, '{"character":{"id":"#3","name":"Cat"},"pools":{"hp":10,"fp":10}}', '810a3c9e3f065fc5f46fc27f89b99863ff312368d82a93c4591e87e3efed5ab4');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 97, 2, 1, 0, 5, 'turn', 1, '{"who":"#1","round":1}', 'f9c72aa59d33add925a4aa5ccbe13b264f538320834ecbe47c8982c71d288969');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 98, 2, 2, 0, 0, 'entry', 1, '{"command":"effect","action":{"name":"smoke","values":{"attack":-1},"lasts":1},"meta":{"at":"2027-01-01T07:31:01Z","by":"GM"},"rules_version":2,"events":1}', '930ea63b0ae5930560934bd665143b32c202074dba8dea51bc4d48e8805bf0d1');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 99, 2, 2, 0, 1, 'effect', 1, '{"effect":{"name":"smoke","keys":{"attack":-1},"until":2,"turn":"#1","is_on_the_scene":true}}', 'c047aefc9beae595648df1f9a1dc0b0238cd3fd91057bb81f777660c86546ad6');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 100, 2, 3, 0, 0, 'entry', 1, '{"command":"move","action":{"who":"#3","height":10},"meta":{"at":"2027-01-01T07:31:01Z","by":"GM"},"rules_version":2,"events":1}', '5f6f4a9fb1aa8c20e3dd7dd73bc0cde0a778274eec31656369ad50afa1de7318');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 101, 2, 3, 0, 1, 'altitude', 1, '{"target":"#3","height":10}', '1476875dd4f5e5b5c517348fe9e37ee2be414109476daf1dd8335bd3decd4f2d');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 102, 2, 4, 0, 0, 'entry', 1, '{"command":"attack","action":{"attacker":"#1","target":"@","weapon":"Grenade","near":{"#2":1},"range":[2]},"rolls":[{"kind":"attack","who":"#1","dice":"3d","count":3,"sum":9,"source":"typed"}],"meta":{"at":"2027-01-01T07:31:01Z","by":"GM"},"rules_version":2,"events":4}', 'cc9642ff646c73123e596649022b49bc4c653d8f11c56c7741d0a2239c9abcf7');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 103, 2, 4, 0, 1, 'acted', 1, '{"who":"#1","weapon":"Grenade"}', 'b222c3af2b2063cb554a53ac8702632bc79e709da8ecf91c578dc3755702e9a9');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 104, 2, 4, 0, 2, 'rounds', 1, '{"cause":[4,1],"target":"#1","weapon":"Grenade","left":{"value":1,"terms":[{"value":2,"reason":"loaded","rule":"G26","whose":"#1"},{"op":"minus","value":1,"reason":"fired","rule":"G26"}]}}', 'ed9bea8a158bf579736a69a34bf6109c1a4de77b35230593c8335de44cd6477a');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 105, 2, 4, 0, 3, 'attack', 1, '{"cause":[4,1],"attacker":"#1","target":"@","hit":true,"weapon":"Grenade","roll":{"kind":"attack","who":"#1","dice":"3d","count":3,"sum":9,"source":"typed"},"target_number":{"value":19,"terms":[{"value":16,"reason":"skill","rule":"G3","whose":"#1"},{"value":4,"reason":"at a spot","rule":"G29"},{"value":-1,"reason":"smoke","rule":"E1"}]},"critical":false,"margin":10}', 'a2b32c67ba3aa831119a2f8e8c7066305c46c6dad204a14d8c7c9896672c5be0');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 106, 2, 4, 0, 4, 'owed.blast', 1, '{"cause":[4,3],"who":"#1","index":[0],"origin":4,"blow":{"attacker":"#1","target":"@","weapon":"Grenade","near":{"#2":1},"range":[2],"arms":{"skill":16,"damage":"1d cr ex [1d]","range":30,"shots":2}}}', '533fdebefbf413bf555b46389af32ee7b2b8c822549a8de9df92733eb91e180f');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 107, 2, 5, 0, 0, 'entry', 1, '{"command":"roll","action":{"kind":"damage","who":"#1","origin":4,"index":[0]},"rolls":[{"kind":"damage","who":"#1","index":[0],"dice":"1d","count":1,"sum":1,"source":"typed"}],"meta":{"at":"2027-01-01T07:31:01Z","by":"GM"},"rules_version":2,"events":4}', 'f761fdfa2326a7624fee890100eb5e5909c0cc4bad0e99b90d9767b4759adad9');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 108, 2, 5, 0, 1, 'settled', 1, '{"cause":[4,3],"origin":4,"kind":"damage","who":"#1","index":[0],"how":"answered"}', '8f8a6d3f053412c188586c8895e936f326c5941909372be189a53c4c5d6765f5');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 109, 2, 5, 0, 2, 'blast', 1, '{"cause":[4,3],"by":"#1","reach":2,"roll":{"kind":"damage","who":"#1","index":[0],"dice":"1d","count":1,"sum":1,"source":"typed"}}', '911df96a0b4a9ffc8516dd7457ec44e56598930ea664b376f80fd094f0b1a91b');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 110, 2, 5, 0, 3, 'caught', 1, '{"cause":[5,2],"target":"#2","distance":1}', '0d476e99bd94175294ca7e51a0624e1a2381de4bfb42c9f9a6e788de46759a19');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 111, 2, 5, 0, 4, 'owed.fragments', 1, '{"cause":[5,3],"who":"#2","index":[0,4,1],"origin":4,"target_number":{"value":15,"terms":[{"value":15,"reason":"for fragments","rule":"G29"}]},"blow":{"attacker":"#1","target":"#2","weapon":"Grenade","location":"random","arms":{"damage":"1d cut nkb"},"fragment":true}}', '8e0e7bf9718a74437c3c2c821343afc1b993165e836048d71ec8c167d9872f36');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 112, 2, 6, 0, 0, 'entry', 1, '{"command":"roll","action":{"kind":"fragments","who":"#2","origin":4,"index":[0,4,1]},"rolls":[{"kind":"fragments","who":"#2","index":[0,4,1],"dice":"3d","count":3,"sum":13,"source":"typed"}],"meta":{"at":"2027-01-01T07:31:01Z","by":"GM"},"rules_version":2,"events":3}', '88ecba2e4b710421ac31a302bdcb7ee019b90ed3558283d621515ff9d1f432cf');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 113, 2, 6, 0, 1, 'settled', 1, '{"cause":[5,3],"origin":4,"kind":"fragments","who":"#2","index":[0,4,1],"how":"answered"}', '67dfa794577074ba8c33bebe7f206396acfaad428dc75ceabe4a72df926900d1');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 114, 2, 6, 0, 2, 'fragments', 1, '{"cause":[5,3],"who":"#2","roll":{"kind":"fragments","who":"#2","index":[0,4,1],"dice":"3d","count":3,"sum":13,"source":"typed"},"target_number":{"value":15,"terms":[{"value":15,"reason":"for fragments","rule":"G29"}]},"success":true,"margin":2,"hits":{"value":1,"terms":[{"value":1,"reason":"","rule":"G29"}]}}', 'd39a93da8fef8c089cb36f8784fbf0c7b7c7ab55b08a21644d01ca2c274dfa0d');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 115, 2, 6, 0, 3, 'owed.shard', 1, '{"cause":[6,2],"who":"#1","index":[0,4,1,0],"origin":4,"blow":{"attacker":"#1","target":"#2","weapon":"Grenade","location":"random","arms":{"damage":"1d cut nkb"},"fragment":true}}', '4d57fc2da29ca47aa66b38fb1dd843b4fa5a0ffc8fe3acbfb1dd464659bcab14');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 116, 2, 7, 0, 0, 'entry', 1, '{"command":"roll","action":{"kind":"location","who":"#1","origin":4,"index":[0,4,1,0]},"rolls":[{"kind":"location","who":"#1","index":[0,4,1,0],"dice":"3d","count":3,"sum":10,"source":"typed"}],"meta":{"at":"2027-01-01T07:31:01Z","by":"GM"},"rules_version":2,"events":3}', 'c9c270d18edbeeea2525dc314de01b131357ee4afe0be0eaae896970fbe6ef33');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 117, 2, 7, 0, 1, 'settled', 1, '{"cause":[6,2],"origin":4,"kind":"location","who":"#1","index":[0,4,1,0],"how":"answered"}', '5b5f52999aa9375aa14c6bc1a07760fb6648bd9c94e68e617086a6e572a3aebe');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 118, 2, 7, 0, 2, 'location', 1, '{"cause":[6,2],"target":"#2","roll":{"kind":"location","who":"#1","index":[0,4,1,0],"dice":"3d","count":3,"sum":10,"source":"typed"},"location":"torso"}', '1621ec178aea3a1c4a07e525f71196e4e73fa933cc79406051baf871849d6c40');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 119, 2, 7, 0, 3, 'owed.damage', 1, '{"cause":[7,2],"who":"#1","index":[0,4,1,0],"origin":4,"blow":{"attacker":"#1","target":"#2","weapon":"Grenade","arms":{"damage":"1d cut nkb"},"fragment":true}}', '7c2b17b3bd8240516bbabc7ecb2377979f69f88bb87251754577daedf641d024');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 120, 2, 8, 0, 0, 'entry', 1, '{"command":"roll","action":{"kind":"damage","who":"#1","origin":4,"index":[0,4,1,0]},"rolls":[{"kind":"damage","who":"#1","index":[0,4,1,0],"dice":"1d","count":1,"sum":1,"source":"typed"}],"meta":{"at":"2027-01-01T07:31:01Z","by":"GM"},"rules_version":2,"events":2}', '400e360fb525560dbe13ba3f2ccc70eefa3c591b079c52d45d593675c8881436');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 121, 2, 8, 0, 1, 'settled', 1, '{"cause":[7,2],"origin":4,"kind":"damage","who":"#1","index":[0,4,1,0],"how":"answered"}', 'c2a96d36a24cf2b96589fbb2d7fd11c9f95240e15ea22dbb79dffe555b6f85d2');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 122, 2, 8, 0, 2, 'damage', 1, '{"cause":[7,2],"target":"#2","pool":"hp","amount":{"value":0,"terms":[{"value":1,"reason":"basic damage","rule":"G6"},{"op":"minus","value":4,"reason":"DR","rule":"G7","whose":"#2"},{"op":"at_least","value":0,"reason":"","rule":"G7"}]},"source":"direct","by":"#1","roll":{"kind":"damage","who":"#1","index":[0,4,1,0],"dice":"1d","count":1,"sum":1,"source":"typed"},"basic":{"value":1,"terms":[{"value":1,"reason":"rolled","rule":"G6"}]},"damage_type":"cut"}', 'fe8f8e22f6a5b85b5a4c66e02f503999b547cf6a5a2a0b8da7b2e6a1e0ee357c');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 123, 2, 9, 0, 0, 'entry', 1, '{"command":"attack","action":{"attacker":"#2","target":"#3","weapon":"no weapon","defense":"none","maneuver":["shove"]},"rolls":[{"kind":"attack","who":"#2","dice":"3d","count":3,"sum":8,"source":"typed"}],"meta":{"at":"2027-01-01T07:31:01Z","by":"GM"},"rules_version":2,"events":4}', '43d1a5b9024885d875968d78af354313159a5c027aba05281180e9be93ee9450');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 124, 2, 9, 0, 1, 'turn', 1, '{"who":"#2","round":1}', '69e001d416534d3de52a6ea687801da059bc0b1af6df2b1fe0c622ecc8506040');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 125, 2, 9, 0, 2, 'acted', 1, '{"who":"#2"}', '15328b254a2f3de3519fdacb82ed4719ee0270f52a452675286c2317a9a50041');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 126, 2, 9, 0, 3, 'attack', 1, '{"cause":[9,2],"attacker":"#2","target":"#3","hit":true,"weapon":"no weapon","roll":{"kind":"attack","who":"#2","dice":"3d","count":3,"sum":8,"source":"typed"},"target_number":{"value":9,"terms":[{"value":10,"reason":"skill","rule":"G3","whose":"#2"},{"value":-1,"reason":"smoke","rule":"E1"}]},"critical":false,"margin":1}', '220e3e514c980d158158aad26cc08cc1519349b19bae5fa3655c8601d4d1b0e3');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 127, 2, 9, 0, 4, 'owed.shove', 1, '{"cause":[9,3],"who":"#2","index":[0],"origin":9,"blow":{"attacker":"#2","target":"#3","weapon":"no weapon","defense":"none","maneuver":["shove"],"arms":{"skill":10,"damage":"1d-1 cr"}}}', 'bb9353fa9a0b9ad427c0fe5310ca8b6a28a39a6b832fa93592b1f8947bd80b53');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 128, 2, 10, 0, 0, 'entry', 1, '{"command":"roll","action":{"kind":"damage","who":"#2","origin":9,"index":[0]},"rolls":[{"kind":"damage","who":"#2","index":[0],"dice":"1d-1","count":1,"sum":2,"source":"typed"}],"meta":{"at":"2027-01-01T07:31:01Z","by":"GM"},"rules_version":2,"events":2}', '6afbafa7f976645c533a768859f544252edd1331ed8aa8fa6e5a9fd89cdf63c6');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 129, 2, 10, 0, 1, 'settled', 1, '{"cause":[9,3],"origin":9,"kind":"damage","who":"#2","index":[0],"how":"answered"}', 'd82c9eb9163de9cbf8b44c80878f5bdfc361fafb7e47b52ad1b6aef213a26ea8');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 130, 2, 10, 0, 2, 'push', 1, '{"cause":[9,3],"target":"#3","by":"#2","roll":{"kind":"damage","who":"#2","index":[0],"dice":"1d-1","count":1,"sum":2,"source":"typed"},"force":{"value":2,"terms":[{"value":1,"reason":"rolled","rule":"G6","parts":[{"value":2,"reason":"on the dice","rule":"G6"},{"value":-1,"reason":"adds","rule":"G6"}]},{"op":"times","value":2,"reason":"for a shove","rule":"G28"}]}}', 'b3f678f40bc692324b6507f82a984d0f3c54a937ba5d0134d4ed1328400dcfd7');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 131, 2, 11, 0, 0, 'entry', 1, '{"command":"attack","action":{"attacker":"#3","target":"#2","weapon":"no weapon","defense":"none","maneuver":["slam"],"velocity":2},"rolls":[{"kind":"attack","who":"#3","dice":"3d","count":3,"sum":8,"source":"typed"}],"meta":{"at":"2027-01-01T07:31:01Z","by":"GM"},"rules_version":2,"events":6}', 'd3be5afe714987f2516bc97a0768b6d52430cbec2b108c0fd306277d269c8389');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 132, 2, 11, 0, 1, 'turn', 1, '{"who":"#3","round":1}', 'db416dfcaa59ccd4c024bd20e52698ae8b027b0bdd604175b0ebc0acbdbb89f8');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 133, 2, 11, 0, 2, 'acted', 1, '{"who":"#3"}', 'a7577c3a2fedc28d4d72fce0a3b3e3fc0cd0563fe113a463d9f89ea3a6f75074');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 134, 2, 11, 0, 3, 'attack', 1, '{"cause":[11,2],"attacker":"#3","target":"#2","hit":true,"weapon":"no weapon","roll":{"kind":"attack","who":"#3","dice":"3d","count":3,"sum":8,"source":"typed"},"target_number":{"value":9,"terms":[{"value":10,"reason":"skill","rule":"G3","whose":"#3"},{"value":-1,"reason":"smoke","rule":"E1"}]},"critical":false,"margin":1}', '50a2ff0afecba29287c5f0dd515172c0738473f73c5f207c47f9d20b5b6654ca');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 135, 2, 11, 0, 4, 'collision', 1, '{"cause":[11,3],"applies":["G17"],"target":"#3","into":"#2","by":"#3","slam":true,"velocity":{"value":2,"terms":[{"value":2,"reason":"in a slam","rule":"table"}]},"momentum":{"value":20,"terms":[{"value":15,"reason":"HP","rule":"G15","whose":"#2"},{"op":"times","value":2,"reason":"velocity","rule":"G15"},{"op":"at_most","value":20,"reason":"dealt","rule":"G17","parts":[{"value":10,"reason":"HP","rule":"G15","whose":"#3","default":true},{"op":"times","value":2,"reason":"velocity","rule":"G15"}]}]},"dice":"1d-3","other_momentum":{"value":20,"terms":[{"value":10,"reason":"HP","rule":"G15","whose":"#3","default":true},{"op":"times","value":2,"reason":"velocity","rule":"G15"}]},"other_dice":"1d-3"}', 'ba4d07446d746624062e682db2b56d971e914089f2ff83784629ba5bc4bb7d39');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 136, 2, 11, 0, 5, 'owed.collision', 1, '{"cause":[11,4],"who":"#3","origin":11,"momentum":20,"by":"#3","slam":true,"rivals":["#3","#2"]}', '477fbab9008769d5f58dc8367ddea9c71238e77cff731a8469d10853239577fe');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 137, 2, 11, 0, 6, 'owed.collision', 1, '{"cause":[11,4],"who":"#2","origin":11,"momentum":20,"by":"#3","rivals":["#3","#2"]}', 'eb26d72315a562d272fe1a312f7480584c6e10c50dbf6e77598bac3483225bca');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 138, 2, 12, 0, 0, 'entry', 1, '{"command":"roll","action":{"kind":"collision","who":"#3","origin":11,"index":[]},"rolls":[{"kind":"collision","who":"#3","dice":"1d-3","count":1,"sum":4,"faces":[4],"source":"rolled"}],"meta":{"at":"2027-01-01T07:31:01Z","by":"GM"},"rules_version":2,"events":4}', '6d8bd6f28477998c7dc1e1161bf174c7a56d1251ff8377848d07560d9601ee5b');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 139, 2, 12, 0, 1, 'settled', 1, '{"cause":[11,4],"origin":11,"kind":"collision","who":"#3","how":"answered"}', '9ecd2f78266ac6c2bca346f3323075b5c85b9e958489d1b182294d97a091b461');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 140, 2, 12, 0, 2, 'damage', 1, '{"cause":[11,4],"target":"#3","pool":"hp","amount":{"value":1,"terms":[{"value":1,"reason":"basic damage","rule":"G6"},{"op":"minus","value":0,"reason":"DR","rule":"G7","whose":"#3","default":true}]},"source":"collision","roll":{"kind":"collision","who":"#3","dice":"1d-3","count":1,"sum":4,"faces":[4],"source":"rolled"},"basic":{"value":1,"terms":[{"value":1,"reason":"rolled","rule":"G6","parts":[{"value":4,"reason":"on the dice","rule":"G6"},{"value":-3,"reason":"adds","rule":"G6"}]}]},"damage_type":"cr"}', 'bcf4f7524f16acbcf380fab48f54298e091fa1e86ebd3c545ea5c4be62258fde');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 141, 2, 12, 0, 3, 'mark', 1, '{"cause":[12,2],"target":"#3","mark":"next-shock","level":{"value":1,"terms":[{"value":1,"reason":"injury","rule":"G9"}]}}', '6b4cfa8419cf43922ef3bf9e3e872fb9e70ebb097274a597d6a14a4a5b2da7f2');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 289, 3, 23, 0, 3, 'acted', 1, '{"who":"#3","maneuver":"wait"}', '4bb62766c31f71e238c36de0138d38c2fbb957629fe2d7ca618caedc78692034');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 142, 2, 12, 0, 4, 'mark', 1, '{"cause":[11,4],"target":"#3","mark":"slammed","level":{"value":1,"terms":[{"value":1,"reason":"rolled","rule":"G28"}]},"on":"#2"}', '2e6df936b48fe957723a4c5b4cccd9713e8012c0e490387f85a0db8fe8f22640');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 143, 2, 13, 0, 0, 'entry', 1, '{"command":"roll","action":{"kind":"collision","who":"#2","origin":11,"index":[]},"rolls":[{"kind":"collision","who":"#2","dice":"1d-3","count":1,"sum":4,"faces":[4],"source":"rolled"}],"meta":{"at":"2027-01-01T07:31:01Z","by":"GM"},"rules_version":2,"events":5}', '6b2cb1d00d4787856ffb5256fe3d101487ef6e77306c7a5aaecc5ee62440fbb5');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 144, 2, 13, 0, 1, 'settled', 1, '{"cause":[11,4],"origin":11,"kind":"collision","who":"#2","how":"answered"}', '5a6ffd3303b5b2cead6c97cb4c2d7321faa94ab1a0ce81965abe516ff1a4713c');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 145, 2, 13, 0, 2, 'damage', 1, '{"cause":[11,4],"target":"#2","pool":"hp","amount":{"value":0,"terms":[{"value":1,"reason":"basic damage","rule":"G6"},{"op":"minus","value":4,"reason":"DR","rule":"G7","whose":"#2"},{"op":"at_least","value":0,"reason":"","rule":"G7"}]},"source":"collision","by":"#3","roll":{"kind":"collision","who":"#2","dice":"1d-3","count":1,"sum":4,"faces":[4],"source":"rolled"},"basic":{"value":1,"terms":[{"value":1,"reason":"rolled","rule":"G6","parts":[{"value":4,"reason":"on the dice","rule":"G6"},{"value":-3,"reason":"adds","rule":"G6"}]}]},"damage_type":"cr"}', '9127c1f36541948eb358a5c86e88fa961623a2217aba0b8ff7dffe6dc362cb02');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 146, 2, 13, 0, 3, 'mark_ended', 1, '{"cause":[11,4],"target":"#3","mark":"slammed"}', '6c494de5ee4085923a5693f38ea5ab2c6429374addc97181c14bb6b818452b5f');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 147, 2, 13, 0, 4, 'slam', 1, '{"cause":[11,4],"who":"#3","against":"#2","dealt":{"value":1,"terms":[{"value":1,"reason":"dealt","rule":"G28"}]},"taken":{"value":1,"terms":[{"value":1,"reason":"taken","rule":"G28"}]}}', '13be66f6d48c0b7be6941061d0db4116831f3c71dc49208baf2d918d549d6be6');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 148, 2, 13, 0, 5, 'owed.balance', 1, '{"cause":[13,4],"who":"#2","origin":11,"target_number":{"value":10,"terms":[{"value":10,"reason":"DX","rule":"G28","whose":"#2","default":true}]}}', '2c700a8908bbb551ea74fc7a6f83e3e46d6bd24ad4746c7a190adadd7110c144');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 149, 2, 14, 0, 0, 'entry', 1, '{"command":"roll","action":{"kind":"balance","who":"#2","origin":11,"index":[]},"rolls":[{"kind":"balance","who":"#2","dice":"3d","count":3,"sum":14,"faces":[6,3,5],"source":"rolled"}],"meta":{"at":"2027-01-01T07:31:01Z","by":"GM"},"rules_version":2,"events":3}', '18a1a63c7c8b1878b7e7eaf4b30c2a3fc52189973f797781d140341d2378fd77');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 150, 2, 14, 0, 1, 'settled', 1, '{"cause":[13,4],"origin":11,"kind":"balance","who":"#2","how":"answered"}', '9ee630d32b31688b908053d5e84e8c1351cce0ab28505ed076d1a24443892d4c');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 151, 2, 14, 0, 2, 'balance', 1, '{"cause":[13,4],"who":"#2","roll":{"kind":"balance","who":"#2","dice":"3d","count":3,"sum":14,"faces":[6,3,5],"source":"rolled"},"target_number":{"value":10,"terms":[{"value":10,"reason":"DX","rule":"G28","whose":"#2","default":true}]},"success":false,"margin":-4}', 'c8e1ec8cde13504551d11c8754b7c3c6edbdf78bf9b221d6826df2ea18bddbd1');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 152, 2, 14, 0, 3, 'condition', 1, '{"cause":[14,2],"applies":["G14"],"target":"#2","condition":"prone"}', '8fd419fa67d2d44dc0897b120992b5a287c7e5fcf6b9499caf87cb26b1adf63e');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 153, 2, 15, 0, 0, 'entry', 1, '{"command":"spend","action":{"who":"#1","amount":10,"pool":"fp"},"meta":{"at":"2027-01-01T07:31:01Z","by":"GM"},"rules_version":2,"events":2}', '5ab589c3199d67d90d1165fd8b6b7cd8772576b3bf49882eb5b24a724d1d8ea7');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 154, 2, 15, 0, 1, 'spend', 1, '{"target":"#1","pool":"fp","amount":{"value":10,"terms":[{"value":10,"reason":"spent","rule":"table"}]}}', 'fdac17e5902be5ed2536904cce3873b0ae19275f8d4973e2c169b05ecb935d21');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 155, 2, 15, 0, 2, 'condition', 1, '{"cause":[15,1],"target":"#1","condition":"tired"}', 'bea0e7b842faada6a894d39197ceeee89d3399da5473bcee9b1dc2546b10c703');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 156, 2, 16, 0, 0, 'entry', 1, '{"command":"act","action":{"who":"#1","maneuver":"aim","against":"#2"},"meta":{"at":"2027-01-01T07:31:01Z","by":"GM"},"rules_version":2,"events":7}', '08e470aee46166a4793a2e2a42435cd16d38a427e7a512d4aba8d5bab22c799c');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 157, 2, 16, 0, 1, 'mark', 1, '{"cause":[12,3],"target":"#3","mark":"shock","level":{"value":1,"terms":[{"value":1,"reason":"carried over","rule":"G9"}]}}', 'a4661965301a5eeb044e4320cee463c9baaade2c18c364f6215ccf9459cd0c13');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 158, 2, 16, 0, 2, 'mark_ended', 1, '{"target":"#3","mark":"next-shock"}', '9714e7acd643973277a7bde5d9628f9f3872826ab2fff4d19230b8cfdf175b07');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 159, 2, 16, 0, 3, 'turn', 1, '{"who":"#1","round":2}', '489fcdadecb97c66c50652c912bb1f1454e41b71d01b02ee9549ccde8d68bb37');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 160, 2, 16, 0, 4, 'effect_ended', 1, '{"cause":[16,3],"applies":["E4"],"name":"smoke"}', '73afe2680e58f7a0f8a001526ae321ab8130593c167a1007819f079906ce0d05');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 161, 2, 16, 0, 5, 'owed.exhaustion', 1, '{"cause":[16,3],"who":"#1","origin":16,"target_number":{"value":10,"terms":[{"value":10,"reason":"Will","rule":"G30","whose":"#1","default":true}]},"round":2}', 'a96b634b12d60a96fb8eb514d0a45cece0807ea0423147db2cd9bd5dc011f814');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 162, 2, 16, 0, 6, 'acted', 1, '{"who":"#1","maneuver":"aim"}', '698a6c369ffc8237648a2a27e8db96ce64f631f9cf9cf309d0082d2c302a5196');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 163, 2, 16, 0, 7, 'mark', 1, '{"cause":[16,6],"target":"#1","mark":"aiming","level":{"value":1,"terms":[{"value":1,"reason":"turns","rule":"G3"}]},"on":"#2"}', 'd57a1e95b010ce3992aa69f607633f354de602917cd0d2633efd86df0932b9d4');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 164, 2, 17, 0, 0, 'entry', 1, '{"command":"roll","action":{"kind":"exhaustion","who":"#1","origin":16,"index":[]},"rolls":[{"kind":"exhaustion","who":"#1","dice":"3d","count":3,"sum":5,"source":"typed"}],"meta":{"at":"2027-01-01T07:31:01Z","by":"GM"},"rules_version":2,"events":2}', 'cd29cf4554d7c6a20a97539513a301dc0f7834093d95d6c407e44cb2765138de');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 165, 2, 17, 0, 1, 'settled', 1, '{"cause":[16,3],"origin":16,"kind":"exhaustion","who":"#1","how":"answered"}', '86ba7f9d80ffd4c3bfa5b4a021dbdd019bdbe80b4ed8cc539edd513270eb1d1d');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 166, 2, 17, 0, 2, 'exhaustion', 1, '{"cause":[16,3],"who":"#1","roll":{"kind":"exhaustion","who":"#1","dice":"3d","count":3,"sum":5,"source":"typed"},"target_number":{"value":10,"terms":[{"value":10,"reason":"Will","rule":"G30","whose":"#1","default":true}]},"success":true,"margin":5}', '42327cc45f9075669128e8446d1ede32e1e213f2431727969bd841673efe9359');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 188, 3, 3, 0, 1, 'settled', 1, '{"cause":[2,2],"origin":2,"kind":"resist","who":"#3","index":[0],"how":"answered"}', '0e4000db8bc23b54a33f95eae59815e0cdfd72727c0fa91ac8afe0a6b7e95f9e');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 290, 3, 23, 0, 4, 'mark', 1, '{"cause":[23,3],"target":"#3","mark":"waiting"}', '307d3fd94dd228b384082670f9c6ec86c269184af3c6d43e05c46db1d3857b20');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 167, 2, 18, 0, 0, 'entry', 1, '{"command":"attack","action":{"attacker":"#1","target":"#2","weapon":"Dart","range":[2]},"rolls":[{"kind":"attack","who":"#1","dice":"3d","count":3,"sum":3,"source":"typed"},{"kind":"critical","who":"#1","dice":"3d","count":3,"sum":10,"source":"typed"},{"kind":"damage","who":"#1","index":[0],"dice":"1d+2","count":1,"sum":1,"source":"typed"}],"meta":{"at":"2027-01-01T07:31:01Z","by":"GM"},"rules_version":2,"events":10}', '90782365f86dc21f43643e16e7543106ff775bde66fac965b43ce6c10f11455c');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 168, 2, 18, 0, 1, 'turn', 1, '{"who":"#2","round":2}', '39e49d67a7890ea40f7a68be0bc4c5ea19568507a091494643729e1ca2bfb8b6');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 169, 2, 18, 0, 2, 'turn', 1, '{"who":"#3","round":2}', '6f479d4a01038c9eee1d7ae42d4abead31c543757c65935b0ee1d2a2709d7596');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 170, 2, 18, 0, 3, 'mark_ended', 1, '{"target":"#3","mark":"shock"}', '16980458bfe419a2c218727abf0a2353aa97cf6e5f7669011acece1e9249c115');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 171, 2, 18, 0, 4, 'turn', 1, '{"who":"#1","round":3}', '21ec96e8078f19887d5e90d94b72127433dee89725cc21d1d3e1d9d3a5022cd8');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 172, 2, 18, 0, 5, 'owed.exhaustion', 1, '{"cause":[18,4],"who":"#1","origin":18,"target_number":{"value":10,"terms":[{"value":10,"reason":"Will","rule":"G30","whose":"#1","default":true}]},"round":3}', '44e26476678fee9839cb7008e248d96b1fda634bd05facd2ef0b74ab5076c672');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 173, 2, 18, 0, 6, 'acted', 1, '{"who":"#1","weapon":"Dart"}', '8ca51c7d35440217bcbd0475e95c3d312d214507ac422fbaccc9938c1524f9ba');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 174, 2, 18, 0, 7, 'mark_ended', 1, '{"cause":[18,6],"target":"#1","mark":"aiming"}', 'eefe908bcca4400f078087ea4944437a77175af629431bf648f5dc16d307b439');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 175, 2, 18, 0, 8, 'attack', 1, '{"cause":[18,6],"attacker":"#1","target":"#2","hit":true,"weapon":"Dart","roll":{"kind":"attack","who":"#1","dice":"3d","count":3,"sum":3,"source":"typed"},"target_number":{"value":16,"terms":[{"value":18,"reason":"skill","rule":"G3","whose":"#1"},{"value":-2,"reason":"prone target","rule":"G3"}]},"critical":true,"margin":13}', '1ade64b797a24f8f6c8ef2a7af8d9a5ca4b4a4cede2bcc1c06d5e6dab2c6e90d');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 176, 2, 18, 0, 9, 'critical', 1, '{"cause":[18,8],"who":"#1","roll":{"kind":"critical","who":"#1","dice":"3d","count":3,"sum":10,"source":"typed"},"table":"hit","result":"a normal blow"}', 'c6c70a9f484056170da4b47835dfd4c7b7dd667b18c749fb1de89e0f4b501e31');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 177, 2, 18, 0, 10, 'damage', 1, '{"cause":[18,9],"target":"#2","pool":"hp","amount":{"value":0,"terms":[{"value":3,"reason":"basic damage","rule":"G6"},{"op":"minus","value":4,"reason":"DR","rule":"G7","whose":"#2"},{"op":"at_least","value":0,"reason":"","rule":"G7"}]},"source":"direct","by":"#1","roll":{"kind":"damage","who":"#1","index":[0],"dice":"1d+2","count":1,"sum":1,"source":"typed"},"basic":{"value":3,"terms":[{"value":3,"reason":"rolled","rule":"G6","parts":[{"value":1,"reason":"on the dice","rule":"G6"},{"value":2,"reason":"adds","rule":"G6"}]}]},"damage_type":"pi"}', '1472adae018ef975746e3fd67dc03a1db25889b5b19f3365267daca61fbf369a');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 178, 3, 1, 0, 0, 'entry', 1, '{"command":"start","action":{"entrants":[{"character":{"id":"#1","name":"Ada","sheet":{"dx":14,"per":13},"weapons":[{"name":"Bolt","values":{"skill":18,"damage":"5d cr dkb","range":"20/200"}},{"name":"Dazzle","values":{"skill":18,"affliction":5,"range":"20/200"}},{"name":"Dart","values":{"skill":18,"damage":"1d+2 pi","range":"20/200","follow_up":"2d tox"}},{"name":"Grenade","values":{"skill":16,"damage":"1d cr ex [1d]","range":30,"shots":2}}]},"pools":{"hp":10,"fp":10}},{"character":{"id":"#3","name":"Cat"},"pools":{"hp":10,"fp":10}}],"reset":"fresh","name":"Cellar","rules":{"rules_version":2,"ricochet":"full","bounce_loss":"compound","spent_affliction":"resist","knockback_multiplier":1,"knockdown_penalty":"major","critical_tables":"on","standing":"quick","mooks":"at-zero","npc_dice":"ask"}},"meta":{"at":"2027-01-01T07:31:01Z","by":"GM"},"rules_version":2,"events":4}', '77ce398afdbec9440f9bcdda462e11ae57326413297156a56d78ac34202de962');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 179, 3, 1, 0, 1, 'fight_started', 1, '{"name":"Cellar","rules":{"rules_version":2,"ricochet":"full","bounce_loss":"compound","spent_affliction":"resist","knockback_multiplier":1,"knockdown_penalty":"major","critical_tables":"on","standing":"quick","mooks":"at-zero","npc_dice":"ask"}}', '7c6a8392d5f01aab975ac887d4dcdb29713db74591a6ed5a68a50b2b8ddffb84');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 180, 3, 1, 0, 2, 'joined', 1, '{"character":{"id":"#1","name":"Ada","sheet":{"dx":14,"per":13},"weapons":[{"name":"Bolt","values":{"skill":18,"damage":"5d cr dkb","range":"20/200"}},{"name":"Dazzle","values":{"skill":18,"affliction":5,"range":"20/200"}},{"name":"Dart","values":{"skill":18,"damage":"1d+2 pi","range":"20/200","follow_up":"2d tox"}},{"name":"Grenade","values":{"skill":16,"damage":"1d cr ex [1d]","range":30,"shots":2}}]},"pools":{"hp":10,"fp":10}}', 'a9f4f98728aab994a8129300d99f2bf3d02b32aad085219494caccdf11790add');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 181, 3, 1, 0, 3, 'joined', 1, '{"character":{"id":"#3","name":"Cat"},"pools":{"hp":10,"fp":10}}', '6482a76ce27f829d29d9ef3e79d470a70e7c0cd1da10c8bd8b12b980adab6d67');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 182, 3, 1, 0, 4, 'turn', 1, '{"who":"#1","round":1}', '924be4585add735d3aafae1061327f6c1ae1679c56e38c9ae93aaa94c7c64d84');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 183, 3, 2, 0, 0, 'entry', 1, '{"command":"attack","action":{"attacker":"#1","target":"#3","weapon":"Dazzle","defense":"none","range":[2]},"rolls":[{"kind":"attack","who":"#1","dice":"3d","count":3,"sum":10,"source":"typed"}],"meta":{"at":"2027-01-01T07:31:01Z","by":"GM"},"rules_version":2,"events":3}', 'f88296ec843d853751e47e92bef6458b9f6984ffadceefba16f74408b1b987e4');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 184, 3, 2, 0, 1, 'acted', 1, '{"who":"#1","weapon":"Dazzle"}', 'f320d1b62a225bc90f11b0eb38e5e4784adaafcfe0217a64206ed5bc33072433');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 185, 3, 2, 0, 2, 'attack', 1, '{"cause":[2,1],"attacker":"#1","target":"#3","hit":true,"weapon":"Dazzle","roll":{"kind":"attack","who":"#1","dice":"3d","count":3,"sum":10,"source":"typed"},"target_number":{"value":18,"terms":[{"value":18,"reason":"skill","rule":"G3","whose":"#1"}]},"critical":false,"margin":8}', '04ffeca1f941d38f9bfeb2e44fe4941dd6092382a1afdb9796ebe090cfedb1df');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 186, 3, 2, 0, 3, 'owed.resist', 1, '{"cause":[2,2],"who":"#3","index":[0],"origin":2,"target_number":{"value":6,"terms":[{"value":10,"reason":"HT","rule":"G19","whose":"#3","default":true},{"value":1,"reason":"","rule":"G19"},{"op":"minus","value":5,"reason":"level","rule":"G19","whose":"#1"}]},"blow":{"attacker":"#1","target":"#3","weapon":"Dazzle","defense":"none","range":[2],"arms":{"skill":18,"affliction":5,"range":"20/200"}},"strength":{"value":-4,"terms":[{"value":1,"reason":"","rule":"G19"},{"op":"minus","value":5,"reason":"level","rule":"G19","whose":"#1"}]}}', 'c53aeea98b660a2b1fabb73f907f79bc5f760ab5c6ce946fdcd1e25cefa93af8');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 187, 3, 3, 0, 0, 'entry', 1, '{"command":"roll","action":{"kind":"resist","who":"#3","origin":2,"index":[0]},"rolls":[{"kind":"resist","who":"#3","index":[0],"dice":"3d","count":3,"sum":16,"source":"typed"}],"meta":{"at":"2027-01-01T07:31:01Z","by":"GM"},"rules_version":2,"events":3}', '7b613be0b7e7b1ceaaf326ea37ba1a90b56f7cbe6eda214b18eb1a0027c89f36');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 189, 3, 3, 0, 2, 'resist', 1, '{"cause":[2,2],"who":"#3","roll":{"kind":"resist","who":"#3","index":[0],"dice":"3d","count":3,"sum":16,"source":"typed"},"target_number":{"value":6,"terms":[{"value":10,"reason":"HT","rule":"G19","whose":"#3","default":true},{"value":1,"reason":"","rule":"G19"},{"op":"minus","value":5,"reason":"level","rule":"G19","whose":"#1"}]},"success":false,"critical":true,"margin":-10,"resisted":false}', 'fbc1afbad59849184e895e602aa514cf625d95cd5edf213b1a37d4df55753b45');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 190, 3, 3, 0, 3, 'condition', 1, '{"cause":[3,2],"applies":["G19"],"target":"#3","condition":"stunned","level":{"value":-4,"terms":[{"value":1,"reason":"","rule":"G19"},{"op":"minus","value":5,"reason":"level","rule":"G19","whose":"#1"}]}}', 'ba72e32506fc8d6a6aecdc1e7d495a0ddcc7750d0026dfd9ee32c42f617eb540');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 191, 3, 4, 0, 0, 'entry', 1, '{"command":"act","action":{"who":"#1","maneuver":"feint","against":"#3","skill":14,"other_skill":12},"meta":{"at":"2027-01-01T07:31:01Z","by":"GM"},"rules_version":2,"events":5}', 'bec5b269c03925fa69eb96168e2022e59b8b052991647ddc912446bf2d3be517');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 192, 3, 4, 0, 1, 'turn', 1, '{"who":"#3","round":1}', 'c414cc3bffda80dcfd248bc649089575c6b79c79c409094175b559a5e992d458');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 193, 3, 4, 0, 2, 'turn', 1, '{"who":"#1","round":2}', 'f299cf0dcb99a825b1c7b7d56a30b70b9c6557a41841a3b8574ead111a99c6f7');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 194, 3, 4, 0, 3, 'owed.recovery', 1, '{"cause":[3,3],"who":"#3","origin":4,"target_number":{"value":6,"terms":[{"value":10,"reason":"HT","rule":"G11","whose":"#3","default":true},{"value":-4,"reason":"Affliction","rule":"G19"}]},"turns":1}', 'f12df07a4484e91865e04b35a7a2acb7d2428ffc27f46383333ccaea427b13d3');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 195, 3, 4, 0, 4, 'acted', 1, '{"who":"#1","maneuver":"feint"}', 'd4d9df565baeed18ab7c8462239471a32fe1f41347fa866fbe1382803a00b972');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 196, 3, 4, 0, 5, 'owed.action', 1, '{"cause":[4,4],"who":"#1","origin":4,"target_number":{"value":14,"terms":[{"value":14,"reason":"skill","rule":"table","whose":"#1"}]},"then":{"who":"#3","target_number":{"value":12,"terms":[{"value":12,"reason":"skill","rule":"table","whose":"#3"}]},"against":"#1","stake":"feint","until":3}}', 'fd5566af94f462074752f85f0a31210a39e0aa918400f1a4b2e2c7463a6521f5');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 197, 3, 5, 0, 0, 'entry', 1, '{"command":"roll","action":{"kind":"action","who":"#1","origin":4,"index":[]},"rolls":[{"kind":"action","who":"#1","dice":"3d","count":3,"sum":10,"source":"typed"}],"meta":{"at":"2027-01-01T07:31:01Z","by":"GM"},"rules_version":2,"events":3}', '016379ce0adf0707fa820d1ff3efec7d2ee63afab3a25c818d9a0690ec8330bd');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 198, 3, 5, 0, 1, 'settled', 1, '{"cause":[4,4],"origin":4,"kind":"action","who":"#1","how":"answered"}', '55708f41f94d643da586b425f6cd75e2ad174444b06a00680ebdd1265eb47c3e');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 199, 3, 5, 0, 2, 'check', 1, '{"cause":[4,4],"who":"#1","roll":{"kind":"action","who":"#1","dice":"3d","count":3,"sum":10,"source":"typed"},"target_number":{"value":14,"terms":[{"value":14,"reason":"skill","rule":"table","whose":"#1"}]},"success":true,"margin":4}', '950ceb70984ca6a5c48a4c046b954a7e1a83edd4b9f96b5b597104a8cfc7ef0a');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 200, 3, 5, 0, 3, 'owed.contest', 1, '{"cause":[5,2],"who":"#3","origin":4,"target_number":{"value":12,"terms":[{"value":12,"reason":"skill","rule":"table","whose":"#3"}]},"against":"#1","margin":4,"stake":"feint","until":3}', 'baea4643a0d103a429bfb0532a0d5421c9af89bd792410e34c0060897e17e818');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 201, 3, 6, 0, 0, 'entry', 1, '{"command":"roll","action":{"kind":"contest","who":"#3","origin":4,"index":[]},"rolls":[{"kind":"contest","who":"#3","dice":"3d","count":3,"sum":10,"source":"typed"}],"meta":{"at":"2027-01-01T07:31:01Z","by":"GM"},"rules_version":2,"events":3}', '13b08ff17147b185df4303d178253d969b58dfc724316bb0ac499a7f2f61f795');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 202, 3, 6, 0, 1, 'settled', 1, '{"cause":[5,2],"origin":4,"kind":"contest","who":"#3","how":"answered"}', '30be33706eab5eb11cc020a420608fdb82e317d4f4827fd53975eb811361a9a8');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 203, 3, 6, 0, 2, 'contest', 1, '{"cause":[5,2],"who":"#3","roll":{"kind":"contest","who":"#3","dice":"3d","count":3,"sum":10,"source":"typed"},"target_number":{"value":12,"terms":[{"value":12,"reason":"skill","rule":"table","whose":"#3"}]},"success":true,"margin":2,"against":"#1","lead":2,"stake":"feint"}', '72162c622c80fb5a219b548becb6ac22fdd674c90e9374dcd53dd96cf6b3bf7b');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 204, 3, 6, 0, 3, 'mark', 1, '{"cause":[6,2],"target":"#1","mark":"feint","level":{"value":2,"terms":[{"value":4,"reason":"margin","rule":"G24"},{"op":"minus","value":2,"reason":"their margin","rule":"G24"}]},"on":"#3","until":3}', '884532226a2266188976d9bd8440c6f4db3344419e77d44601de1681421d2dca');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 205, 3, 7, 0, 0, 'entry', 1, '{"command":"ruling","action":{"who":"#3","conditions":{"stunned":false},"reason":"it wears off"},"meta":{"at":"2027-01-01T07:31:01Z","by":"GM"},"rules_version":2,"events":3}', 'b5be9053cb47e3583eb3f391640d73fbf6ac5a3e6325120a14f4bf0d3b8dc8c8');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 206, 3, 7, 0, 1, 'ruling', 1, '{"target":"#3","reason":"it wears off"}', '19f2b624a6f44635f23f95f42359ca27a5f72e654acc1c2d1f99a3f86d7e58cd');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 207, 3, 7, 0, 2, 'condition_ended', 1, '{"cause":[7,1],"target":"#3","condition":"stunned"}', 'c806c7424a86c3456705afe0b94ff95aed09f523857d13387af4bf078183b5d6');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 208, 3, 7, 0, 3, 'settled', 1, '{"cause":[3,3],"origin":4,"kind":"recovery","who":"#3","how":"lapsed"}', '8f938719d4e2730ac4c35803ad3c9fba3393114eb8a657fd89b7c560cb53f51f');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 209, 3, 8, 0, 0, 'entry', 1, '{"command":"attack","action":{"attacker":"#1","target":"#3","weapon":"Dart","defense":"none","range":[2],"location":"random"},"rolls":[{"kind":"attack","who":"#1","dice":"3d","count":3,"sum":10,"source":"typed"},{"kind":"damage","who":"#1","index":[0],"dice":"1d+2","count":1,"sum":1,"source":"typed"}],"meta":{"at":"2027-01-01T07:31:01Z","by":"GM"},"rules_version":2,"events":5}', '59dcd9c6ebe98f901e6e2f0f33c6795c8b9a430ebdecdd9816eadebe536c958b');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 210, 3, 8, 0, 1, 'turn', 1, '{"who":"#3","round":2}', '90a211b670c911b8964a7978d398a6f7b1ed77cf2e87c95e70df44aeb1436753');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 211, 3, 8, 0, 2, 'turn', 1, '{"who":"#1","round":3}', '599d58b551f26a22902e669f8b07fe3bfe602f209d5a4da9996820b410b7e1ea');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 212, 3, 8, 0, 3, 'acted', 1, '{"who":"#1","weapon":"Dart"}', '66ee450fa2e76cd2c74c686acc917ebfd769110aebfcc8b318f0227440adb918');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 213, 3, 8, 0, 4, 'attack', 1, '{"cause":[8,3],"attacker":"#1","target":"#3","hit":true,"weapon":"Dart","roll":{"kind":"attack","who":"#1","dice":"3d","count":3,"sum":10,"source":"typed"},"target_number":{"value":18,"terms":[{"value":18,"reason":"skill","rule":"G3","whose":"#1"}]},"critical":false,"margin":8,"location":"random"}', '0cdb535bcedfb2b3c5d795582158a5c76d4dc6977e5b6bb5fc7b3ea0ba5b81b0');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 214, 3, 8, 0, 5, 'owed.location', 1, '{"cause":[8,4],"who":"#1","index":[0],"origin":8,"spare":[{"kind":"damage","who":"#1","index":[0],"dice":"1d+2","count":1,"sum":1,"source":"typed"}],"blow":{"attacker":"#1","target":"#3","weapon":"Dart","defense":"none","range":[2],"location":"random","arms":{"skill":18,"damage":"1d+2 pi","range":"20/200","follow_up":"2d tox"}}}', 'bc1e958faf953f0e303fbeca87e8d3304e8c7ca87e87b24802003798b2c61e20');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 215, 3, 9, 0, 0, 'entry', 1, '{"command":"roll","action":{"kind":"location","who":"#1","origin":8,"index":[0]},"rolls":[{"kind":"location","who":"#1","index":[0],"dice":"3d","count":3,"sum":10,"source":"typed"}],"meta":{"at":"2027-01-01T07:31:01Z","by":"GM"},"rules_version":2,"events":5}', '473a359b133e2df8b706624f5108f6fb62d42e7d26491e4bd51bc10df09300ac');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 216, 3, 9, 0, 1, 'settled', 1, '{"cause":[8,4],"origin":8,"kind":"location","who":"#1","index":[0],"how":"answered"}', 'ed082ce17960157a9b8f4e215a09c1c63abceec8cbf0073d0881d252034a9ec3');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 217, 3, 9, 0, 2, 'location', 1, '{"cause":[8,4],"target":"#3","roll":{"kind":"location","who":"#1","index":[0],"dice":"3d","count":3,"sum":10,"source":"typed"},"location":"torso"}', '67ebb34195f805f32261590f4dc658b08956d85b1cfa3b319108d5cc6b1e846b');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 218, 3, 9, 0, 3, 'damage', 1, '{"cause":[9,2],"target":"#3","pool":"hp","amount":{"value":3,"terms":[{"value":3,"reason":"basic damage","rule":"G6"},{"op":"minus","value":0,"reason":"DR","rule":"G7","whose":"#3","default":true}]},"source":"direct","by":"#1","roll":{"kind":"damage","who":"#1","index":[0],"dice":"1d+2","count":1,"sum":1,"source":"typed"},"basic":{"value":3,"terms":[{"value":3,"reason":"rolled","rule":"G6","parts":[{"value":1,"reason":"on the dice","rule":"G6"},{"value":2,"reason":"adds","rule":"G6"}]}]},"damage_type":"pi"}', 'f69edd01d3bfc3d3bfcc8c3f0d0aea9c136c05a5d82c552bf2df8773cb853959');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 219, 3, 9, 0, 4, 'mark', 1, '{"cause":[9,3],"target":"#3","mark":"shock","level":{"value":3,"terms":[{"value":3,"reason":"injury","rule":"G9"}]}}', 'ae10c674777ea41b8f1b16d6d40a03b950693c4c3a82c44256748e437db62e58');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 220, 3, 9, 0, 5, 'owed.follow-up', 1, '{"cause":[9,3],"who":"#1","index":[0],"origin":8,"blow":{"attacker":"#1","target":"#3","weapon":"Dart","defense":"none","range":[2],"arms":{"skill":18,"damage":"1d+2 pi","range":"20/200","follow_up":"2d tox"}},"inside":true}', 'ed79dd5ec4798685b3785b9cee28de56671f5e542e6fa5a22bb5d5f7b988c568');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 221, 3, 10, 0, 0, 'entry', 1, '{"command":"roll","action":{"kind":"follow-up","who":"#1","origin":8,"index":[0]},"rolls":[{"kind":"follow-up","who":"#1","index":[0],"dice":"2d","count":2,"sum":2,"source":"typed"}],"meta":{"at":"2027-01-01T07:31:01Z","by":"GM"},"rules_version":2,"events":3}', 'cd4d5360f23f309dd7cb4f6764c0e875b3816d0420a37828db7693bd3797de13');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 222, 3, 10, 0, 1, 'settled', 1, '{"cause":[9,3],"origin":8,"kind":"follow-up","who":"#1","index":[0],"how":"answered"}', '293e1e9140c6ba0607d0e567165620468e927955064f43321a15b8893b2d1567');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 223, 3, 10, 0, 2, 'damage', 1, '{"cause":[9,3],"target":"#3","pool":"hp","amount":{"value":2,"terms":[{"value":2,"reason":"basic damage","rule":"G6"}]},"source":"direct","by":"#1","roll":{"kind":"follow-up","who":"#1","index":[0],"dice":"2d","count":2,"sum":2,"source":"typed"},"basic":{"value":2,"terms":[{"value":2,"reason":"follow-up","rule":"G21","parts":[{"value":2,"reason":"rolled","rule":"G6"}]}]},"damage_type":"tox"}', '684e95c63490d0c310f694fc5cb902957c3b06e9df688cd29f94cd5c8d87c25b');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 224, 3, 10, 0, 3, 'mark', 1, '{"cause":[10,2],"target":"#3","mark":"shock","level":{"value":4,"terms":[{"value":2,"reason":"injury","rule":"G9"},{"value":3,"reason":"earlier shock","rule":"G9"},{"op":"at_most","value":4,"reason":"","rule":"G9"}]}}', 'a219d6d9812885c7d7ab8693c3697cc44e77bf03ae0b953de8c7648f2066a168');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 225, 3, 11, 0, 0, 'entry', 1, '{"command":"attack","action":{"attacker":"#1","target":"#3","weapon":"Dart","bounce":[{"name":"wall"}],"range":[2,1],"sense_mod":-1},"rolls":[{"kind":"defense","who":"#3","dice":"3d","count":3,"sum":9,"source":"typed"}],"meta":{"at":"2027-01-01T07:31:01Z","by":"GM"},"rules_version":2,"events":6}', 'ceede5ba7f207945443fa4893aabea028c56a834b9ec8b3f1ae7659604bc830e');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 226, 3, 11, 0, 1, 'mark_ended', 1, '{"target":"#1","mark":"feint"}', 'e3d4537c8cdc0b77f29c77721844eec71b8fd966be4be3cea90082753a9e8735');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 227, 3, 11, 0, 2, 'turn', 1, '{"who":"#3","round":3}', 'de076edb635e22cede5f491d5f83dd30e42d2cc70ad0e9f079057cf14a5ed1a5');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 228, 3, 11, 0, 3, 'mark_ended', 1, '{"target":"#3","mark":"shock"}', '20b42da48a334ed12971ee3511de044061ee1f8845e74edba91d4a1d532da8bf');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 229, 3, 11, 0, 4, 'turn', 1, '{"who":"#1","round":4}', 'b2b789130f23a74afca0fe7fea96351e6a2e9598526726554472088de0e8875e');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 230, 3, 11, 0, 5, 'acted', 1, '{"who":"#1","weapon":"Dart"}', '5c371bb5742fc717b52460f1c3c2b0e7eab85345a8103a63c2c0ded8bb681dd2');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 231, 3, 11, 0, 6, 'owed.sense', 1, '{"cause":[11,5],"who":"#1","origin":11,"target_number":{"value":12,"terms":[{"value":13,"reason":"Vision","rule":"R3","whose":"#1","default":true},{"value":-1,"reason":"modifier","rule":"table"}]},"spare":[{"kind":"defense","who":"#3","dice":"3d","count":3,"sum":9,"source":"typed"}],"then":{"cause":[11,5],"who":"#1","target_number":{"value":14,"terms":[{"value":18,"reason":"skill","rule":"G3","whose":"#1"},{"value":-1,"reason":"range","rule":"R5","cell":"up to 3 yd"},{"value":-1,"reason":"hard to locate","rule":"R6"},{"value":-2,"reason":"one bounce","rule":"R7"}]},"blow":{"attacker":"#1","target":"#3","weapon":"Dart","bounce":[{"name":"wall"}],"range":[2,1],"arms":{"skill":18,"damage":"1d+2 pi","range":"20/200","follow_up":"2d tox"}}}}', 'f39cac1eb927b91f49b68912bdf11cf5919cdd1beb9781dc506fce6c2765ce25');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 232, 3, 12, 0, 0, 'entry', 1, '{"command":"roll","action":{"kind":"sense","who":"#1","origin":11,"index":[]},"rolls":[{"kind":"sense","who":"#1","dice":"3d","count":3,"sum":5,"source":"typed"}],"meta":{"at":"2027-01-01T07:31:01Z","by":"GM"},"rules_version":2,"events":3}', 'fd4d052c303fa13308d598720f990e1b288fb13863bb085e39076faecacfc52b');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 233, 3, 12, 0, 1, 'settled', 1, '{"cause":[11,5],"origin":11,"kind":"sense","who":"#1","how":"answered"}', '44ed791d9d8e1b629ea7da6d789d9da49b667ff527657f2c808bce65376e06c7');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 234, 3, 12, 0, 2, 'sense', 1, '{"cause":[11,5],"who":"#1","roll":{"kind":"sense","who":"#1","dice":"3d","count":3,"sum":5,"source":"typed"},"target_number":{"value":12,"terms":[{"value":13,"reason":"Vision","rule":"R3","whose":"#1","default":true},{"value":-1,"reason":"modifier","rule":"table"}]},"success":true,"margin":7}', '0f1a265313b65e29213e0cc2e1cf1ed9a0d941a2c3bb7809fd40686c1d2af3a3');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 260, 3, 17, 0, 4, 'mark', 1, '{"cause":[17,2],"target":"#3","mark":"recovering"}', 'ca3443b380ab6a302a6373ff66d4805cf42e50bd93757a868c6902ff614e72de');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 235, 3, 12, 0, 3, 'owed.attack', 1, '{"cause":[12,2],"who":"#1","origin":11,"target_number":{"value":14,"terms":[{"value":18,"reason":"skill","rule":"G3","whose":"#1"},{"value":-1,"reason":"range","rule":"R5","cell":"up to 3 yd"},{"value":-1,"reason":"hard to locate","rule":"R6"},{"value":-2,"reason":"one bounce","rule":"R7"}]},"spare":[{"kind":"defense","who":"#3","dice":"3d","count":3,"sum":9,"source":"typed"}],"blow":{"attacker":"#1","target":"#3","weapon":"Dart","bounce":[{"name":"wall"}],"range":[2,1],"arms":{"skill":18,"damage":"1d+2 pi","range":"20/200","follow_up":"2d tox"}}}', '1cad116d3fb8777b8d3224a7778d48e47e8a446cda5f4751092e692e80a97718');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 236, 3, 13, 0, 0, 'entry', 1, '{"command":"roll","action":{"kind":"attack","who":"#1","origin":11,"index":[]},"rolls":[{"kind":"attack","who":"#1","dice":"3d","count":3,"sum":17,"source":"typed"}],"meta":{"at":"2027-01-01T07:31:01Z","by":"GM"},"rules_version":2,"events":3}', 'e984f91f32ca82660f624be285996408674c809d28c780314c43c4819e1e1fb4');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 237, 3, 13, 0, 1, 'settled', 1, '{"cause":[12,2],"origin":11,"kind":"attack","who":"#1","how":"answered"}', '444add9859678585231129977c6011e3418ce0d59e7e4d0f4a0ce3561621955b');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 238, 3, 13, 0, 2, 'attack', 1, '{"cause":[12,2],"applies":["R1","R2"],"attacker":"#1","target":"#3","hit":false,"weapon":"Dart","roll":{"kind":"attack","who":"#1","dice":"3d","count":3,"sum":17,"source":"typed"},"target_number":{"value":14,"terms":[{"value":18,"reason":"skill","rule":"G3","whose":"#1"},{"value":-1,"reason":"range","rule":"R5","cell":"up to 3 yd"},{"value":-1,"reason":"hard to locate","rule":"R6"},{"value":-2,"reason":"one bounce","rule":"R7"}]},"critical":true,"margin":-3}', '5c3f4a9c5872fd3ccf9107cb50b8720c2e52234a7b9556030e452daf88c5f572');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 239, 3, 13, 0, 3, 'bounce', 1, '{"cause":[13,2],"applies":["R4"],"attacker":"#1","target":"#3","surface":"wall"}', '6c9a6831118dc9f83657c15eaa2ed47c06804096ef916bb4000aeb6f116fd598');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 240, 3, 14, 0, 0, 'entry', 1, '{"command":"fall","action":{"who":"#1","height":2},"rolls":[{"kind":"collision","who":"#1","dice":"1d","count":1,"sum":1,"source":"typed"}],"meta":{"at":"2027-01-01T07:31:01Z","by":"GM"},"rules_version":2,"events":4}', 'f774a925acc3274f44c90f51ce7d7d38dc8aab87768b2454f91a2ae042ee6214');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 241, 3, 14, 0, 1, 'fall', 1, '{"target":"#1","height":2,"velocity":{"value":7,"terms":[{"value":7,"reason":"velocity","rule":"G18","cell":"2 yd"}]},"momentum":{"value":140,"terms":[{"value":10,"reason":"HP","rule":"G15","whose":"#1","default":true},{"op":"times","value":7,"reason":"velocity","rule":"G15"},{"op":"times","value":2,"reason":"hard surface","rule":"G16"}]},"dice":"1d"}', 'f2e054f02cf081fde07f57b5dbfb2879c3ba2d8ec30d6a78a4fc97f7e4b8ddab');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 242, 3, 14, 0, 2, 'condition', 1, '{"cause":[14,1],"applies":["G18"],"target":"#1","condition":"prone"}', '8f022e0398736947eb328a270904b26b25e7b334b83f02fecec06997eadca577');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 243, 3, 14, 0, 3, 'damage', 1, '{"cause":[14,1],"target":"#1","pool":"hp","amount":{"value":1,"terms":[{"value":1,"reason":"basic damage","rule":"G6"},{"op":"minus","value":0,"reason":"DR","rule":"G7","whose":"#1","default":true}]},"source":"fall","roll":{"kind":"collision","who":"#1","dice":"1d","count":1,"sum":1,"source":"typed"},"basic":{"value":1,"terms":[{"value":1,"reason":"rolled","rule":"G6"}]},"damage_type":"cr"}', '1c7d62e4626153b65d5d22f76d0cb763c477eb36e0a32e50b7ec024c70025514');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 244, 3, 14, 0, 4, 'mark', 1, '{"cause":[14,3],"target":"#1","mark":"next-shock","level":{"value":1,"terms":[{"value":1,"reason":"injury","rule":"G9"}]}}', '0c6300f3ec6eb75ef2fc4c9d7bf23add6ae89d35feadc26b9c68bb9940f35541');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 245, 3, 15, 0, 0, 'entry', 1, '{"command":"ruling","action":{"who":"#3","conditions":{"stunned":true},"reason":"a bang"},"meta":{"at":"2027-01-01T07:31:01Z","by":"GM"},"rules_version":2,"events":2}', '9db2ce0967e34f0949d09eef3fe622898e57efba0a86add1d009d5b913f023d8');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 246, 3, 15, 0, 1, 'ruling', 1, '{"target":"#3","reason":"a bang"}', '8867828b961dec2cabd918c89469e6be122a150e86b3d81c27595380f09d4351');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 247, 3, 15, 0, 2, 'condition', 1, '{"cause":[15,1],"applies":["table"],"target":"#3","condition":"stunned"}', '340f8c1b116a6d44355f293ef83f86236edd14f6b284d97b91e4f667345d5d23');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 248, 3, 16, 0, 0, 'entry', 1, '{"command":"act","action":{"who":"#1","maneuver":"aim","against":"#3"},"meta":{"at":"2027-01-01T07:31:01Z","by":"GM"},"rules_version":2,"events":7}', '6510309124f6853e609e44fe72a74e39ca2d29991a54b5084c54b6f2ea118a39');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 249, 3, 16, 0, 1, 'mark', 1, '{"cause":[14,4],"target":"#1","mark":"shock","level":{"value":1,"terms":[{"value":1,"reason":"carried over","rule":"G9"}]}}', '2997a3df1b845a14710f32c24fa4ab15e133c1c505d6036dbfbccf9c5ce3c038');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 250, 3, 16, 0, 2, 'mark_ended', 1, '{"target":"#1","mark":"next-shock"}', 'f27542db4241b07aeb1d4feef7616454f10ff3636a6c5b849435e468a6b2c85f');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 251, 3, 16, 0, 3, 'turn', 1, '{"who":"#3","round":4}', '2bebb1dc3ca5751a3e588a60f5e722a327a2eba028009b99bec8065fbd476196');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 252, 3, 16, 0, 4, 'turn', 1, '{"who":"#1","round":5}', 'b52bf5e8a9556727552d4cee547e8274277805f4b8801091b2c44af1de333e75');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 253, 3, 16, 0, 5, 'owed.recovery', 1, '{"cause":[15,2],"who":"#3","origin":16,"target_number":{"value":10,"terms":[{"value":10,"reason":"HT","rule":"G11","whose":"#3","default":true}]},"turns":4}', '4dc0e76823003599e6a912a6a1c96727e92e20dc9f93cdc751ec640e5edebfb5');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 254, 3, 16, 0, 6, 'acted', 1, '{"who":"#1","maneuver":"aim"}', 'cc85486ea4e47163a951aa4cbf750707e71fa2700a3530432b26bff01bf020b6');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 255, 3, 16, 0, 7, 'mark', 1, '{"cause":[16,6],"target":"#1","mark":"aiming","level":{"value":1,"terms":[{"value":1,"reason":"turns","rule":"G3"}]},"on":"#3"}', '19e99699284a1989daf83ab180556900878bd0e603913b6b7a5fade24f082d61');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 256, 3, 17, 0, 0, 'entry', 1, '{"command":"roll","action":{"kind":"recovery","who":"#3","origin":16,"index":[]},"rolls":[{"kind":"recovery","who":"#3","dice":"3d","count":3,"sum":5,"source":"typed"}],"meta":{"at":"2027-01-01T07:31:01Z","by":"GM"},"rules_version":2,"events":4}', 'b189052d4654042fcb40066dc858242271d16bc1c47b1fa5b0894d3ff0b479d3');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 257, 3, 17, 0, 1, 'settled', 1, '{"cause":[15,2],"origin":16,"kind":"recovery","who":"#3","how":"answered"}', '848529c6ea2402f3ac9363c961237ed3e2724c84e166d4dfcf67cb8e60d7b7c7');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 258, 3, 17, 0, 2, 'recovery', 1, '{"cause":[15,2],"who":"#3","roll":{"kind":"recovery","who":"#3","dice":"3d","count":3,"sum":5,"source":"typed"},"target_number":{"value":10,"terms":[{"value":10,"reason":"HT","rule":"G11","whose":"#3","default":true}]},"success":true,"margin":5}', '9e77a1fea6b1bf0cddcfe1d5e585db93f0169ead516416c9cbe9b40a199648e5');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 259, 3, 17, 0, 3, 'condition_ended', 1, '{"cause":[17,2],"target":"#3","condition":"stunned"}', '97b6ccfe0687ac6e15b131fb1b3afe7c411b245a6a04ad2313754615b468d5b3');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 261, 3, 18, 0, 0, 'entry', 1, '{"command":"hurt","action":{"who":"#3","amount":16,"pool":"hp"},"meta":{"at":"2027-01-01T07:31:01Z","by":"GM"},"rules_version":2,"events":5}', '6dc8a4fa4b8fc59b38b6ae56cc83a71ab5c173bbb28c4c2b9c0f0d1b47d55b93');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 262, 3, 18, 0, 1, 'damage', 1, '{"target":"#3","pool":"hp","amount":{"value":16,"terms":[{"op":"becomes","value":16,"reason":"as played","rule":"table"}]},"source":"other"}', 'b99892f22f89133a6e93daf531df94508b86ce0d3d48627c62b1e07b30c27147');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 263, 3, 18, 0, 2, 'condition', 1, '{"cause":[18,1],"target":"#3","condition":"reeling"}', '07018085cf2d8e93131d06d2be17ff5534fcbd4f883dbcc9f80b7f5997b26e24');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 264, 3, 18, 0, 3, 'mark', 1, '{"cause":[18,1],"target":"#3","mark":"shock","level":{"value":4,"terms":[{"value":16,"reason":"injury","rule":"G9"},{"op":"at_most","value":4,"reason":"","rule":"G9"}]}}', '7e201325fe461e2e3eecfc4e9e9724ee65165ca87c80e8517e363a3f576eedca');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 265, 3, 18, 0, 4, 'owed.death', 1, '{"cause":[18,1],"who":"#3","index":[1],"origin":18,"target_number":{"value":10,"terms":[{"value":10,"reason":"HT","rule":"G12","whose":"#3","default":true}]}}', 'a24af4d1dfde7a6a9ec9d0a1daad555e08982cadf0aa4a726beb92bfabef822d');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 266, 3, 18, 0, 5, 'owed.knockdown', 1, '{"cause":[18,1],"who":"#3","origin":18,"target_number":{"value":10,"terms":[{"value":10,"reason":"HT","rule":"G10","whose":"#3","default":true}]}}', 'fa21b9aefbc5eb6171e3403f640754815922ab7db4c56609b7b133bba07b2d4b');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 267, 3, 19, 0, 0, 'entry', 1, '{"command":"roll","action":{"kind":"death","who":"#3","origin":18,"index":[1]},"rolls":[{"kind":"death","who":"#3","index":[1],"dice":"3d","count":3,"sum":5,"source":"typed"}],"meta":{"at":"2027-01-01T07:31:01Z","by":"GM"},"rules_version":2,"events":2}', '62ce5779054e35f7faf6d3c9c66817f7d483b7a5ed690f619b0f031cc2fc1c65');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 268, 3, 19, 0, 1, 'settled', 1, '{"cause":[18,1],"origin":18,"kind":"death","who":"#3","index":[1],"how":"answered"}', '514616c58c66f5d8c1803e67fc3f774c32075bf61553ebe789401342c9b0709f');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 269, 3, 19, 0, 2, 'death', 1, '{"cause":[18,1],"who":"#3","roll":{"kind":"death","who":"#3","index":[1],"dice":"3d","count":3,"sum":5,"source":"typed"},"target_number":{"value":10,"terms":[{"value":10,"reason":"HT","rule":"G12","whose":"#3","default":true}]},"success":true,"margin":5}', 'c7be284362a6bb345e8d60a12aa8a6ad4dd5ad478ee81d96d6247e007cc2df6d');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 270, 3, 20, 0, 0, 'entry', 1, '{"command":"roll","action":{"kind":"knockdown","who":"#3","origin":18,"index":[]},"rolls":[{"kind":"knockdown","who":"#3","dice":"3d","count":3,"sum":5,"source":"typed"}],"meta":{"at":"2027-01-01T07:31:02Z","by":"GM"},"rules_version":2,"events":2}', '14e5b171bcdc26e041286d6a6feefe5c73925b46b70d080416cb166c8455407e');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 271, 3, 20, 0, 1, 'settled', 1, '{"cause":[18,1],"origin":18,"kind":"knockdown","who":"#3","how":"answered"}', 'ef06fea119c5e36c2255a6630730c1944c60bb241b81686851990726eabd6ec3');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 272, 3, 20, 0, 2, 'knockdown', 1, '{"cause":[18,1],"who":"#3","roll":{"kind":"knockdown","who":"#3","dice":"3d","count":3,"sum":5,"source":"typed"},"target_number":{"value":10,"terms":[{"value":10,"reason":"HT","rule":"G10","whose":"#3","default":true}]},"success":true,"margin":5}', '4b4bb62740a279b349bf3c4468d220922497cc6de40d92d2f62c51be3fd2969b');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 273, 3, 21, 0, 0, 'entry', 1, '{"command":"act","action":{"who":"#1","maneuver":"wait"},"meta":{"at":"2027-01-01T07:31:02Z","by":"GM"},"rules_version":2,"events":9}', '358633456ec960d072459b7d0c201f9eaaad44c28e262c552e78b30c2b1bce6a');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 274, 3, 21, 0, 1, 'mark_ended', 1, '{"target":"#1","mark":"shock"}', 'e82e97b5626f9d7653789def775ea944c6264a6ee0bc00e14e0aa5db74080bb0');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 275, 3, 21, 0, 2, 'turn', 1, '{"who":"#3","round":5}', 'e0a24440b0262e0fc8ddb2724f56f57c92772f71fa9cebb9511c5111f691a294');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 276, 3, 21, 0, 3, 'mark_ended', 1, '{"cause":[21,2],"target":"#3","mark":"recovering"}', '2dc4467dd330beb51ee831d2a4b928f27cf56511e4982f1c53c44ecacb166968');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 277, 3, 21, 0, 4, 'mark_ended', 1, '{"target":"#3","mark":"shock"}', 'ea82f71aa68c341caa81e38acf007890d89ed417250c9eb427b1a32b0277f267');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 278, 3, 21, 0, 5, 'turn', 1, '{"who":"#1","round":6}', '0962a13fd9f411c787e6f087c715363da40e0970212acdd475b4a1569d10ba3f');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 279, 3, 21, 0, 6, 'owed.consciousness', 1, '{"cause":[21,2],"who":"#3","origin":21,"target_number":{"value":9,"terms":[{"value":10,"reason":"HT","rule":"G12","whose":"#3","default":true},{"value":-1,"reason":"far below zero","rule":"G12","whose":"#3"}]},"round":5}', 'ec8eae767e927430e35c919b5b4b8a1c4de6c543621d5eb760a5a3ec63a3fb9c');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 280, 3, 21, 0, 7, 'acted', 1, '{"who":"#1","maneuver":"wait"}', 'dd2318f6bbebf1285975deb0f1eb1f5b6c72c90bd72c1d8a76ab435f9bab9e43');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 281, 3, 21, 0, 8, 'mark_ended', 1, '{"cause":[21,7],"target":"#1","mark":"aiming"}', 'd6b5aaf92842a8f3a671379f42d00dcb67e05cd9bd9eab799c070f4170f9011f');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 282, 3, 21, 0, 9, 'mark', 1, '{"cause":[21,7],"target":"#1","mark":"waiting"}', '527351e22e081b4027fd646cde94dcb95a9cb97d8c0e95b0dfe055343353eb16');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 283, 3, 22, 0, 0, 'entry', 1, '{"command":"roll","action":{"kind":"consciousness","who":"#3","origin":21,"index":[]},"rolls":[{"kind":"consciousness","who":"#3","dice":"3d","count":3,"sum":5,"source":"typed"}],"meta":{"at":"2027-01-01T07:31:02Z","by":"GM"},"rules_version":2,"events":2}', '7793ca4800bd7c6fb48120fbb184efff014043f4d4ae676809fb4a77371db2b9');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 284, 3, 22, 0, 1, 'settled', 1, '{"cause":[21,2],"origin":21,"kind":"consciousness","who":"#3","how":"answered"}', '24b226a3f55e40d1c98311368841f669f8257186d26b1359b729e8558873f3e7');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 285, 3, 22, 0, 2, 'consciousness', 1, '{"cause":[21,2],"who":"#3","roll":{"kind":"consciousness","who":"#3","dice":"3d","count":3,"sum":5,"source":"typed"},"target_number":{"value":9,"terms":[{"value":10,"reason":"HT","rule":"G12","whose":"#3","default":true},{"value":-1,"reason":"far below zero","rule":"G12","whose":"#3"}]},"success":true,"margin":4}', 'b0ae77803ae50dec27bc3f7c17e46761de07da137a5874830413f0ee4a8f1bc4');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 286, 3, 23, 0, 0, 'entry', 1, '{"command":"act","action":{"who":"#3","maneuver":"wait"},"meta":{"at":"2027-01-01T07:31:02Z","by":"GM"},"rules_version":2,"events":4}', '7ff1fb00b817b9514eec5282a07ff866622d7c15ac6e9b12c49f2bdd1fb13959');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 287, 3, 23, 0, 1, 'turn', 1, '{"who":"#3","round":6}', 'b336b128808582d5c0b6fec6b06de3b2f6580b4fe98917a2de38db905c9186c9');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 288, 3, 23, 0, 2, 'owed.consciousness', 1, '{"cause":[23,1],"who":"#3","origin":23,"target_number":{"value":9,"terms":[{"value":10,"reason":"HT","rule":"G12","whose":"#3","default":true},{"value":-1,"reason":"far below zero","rule":"G12","whose":"#3"}]},"round":6}', 'bfd3af21ec42f635b5f4f0d0de09ad35d53f8990610dfc4b488ae35472bd9c05');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 291, 3, 24, 0, 0, 'entry', 1, '{"command":"roll","action":{"kind":"consciousness","who":"#3","origin":23,"index":[]},"rolls":[{"kind":"consciousness","who":"#3","dice":"3d","count":3,"sum":16,"source":"typed"}],"meta":{"at":"2027-01-01T07:31:02Z","by":"GM"},"rules_version":2,"events":3}', '721196bf1a442a9d3b8b9d801921de470573dbc75293ca19865c1aeb7fb80bef');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 292, 3, 24, 0, 1, 'settled', 1, '{"cause":[23,1],"origin":23,"kind":"consciousness","who":"#3","how":"answered"}', '6804f983f24c5d7e8088f37bf5de8def263b271b9bb6b18670045c186eafa251');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 293, 3, 24, 0, 2, 'consciousness', 1, '{"cause":[23,1],"who":"#3","roll":{"kind":"consciousness","who":"#3","dice":"3d","count":3,"sum":16,"source":"typed"},"target_number":{"value":9,"terms":[{"value":10,"reason":"HT","rule":"G12","whose":"#3","default":true},{"value":-1,"reason":"far below zero","rule":"G12","whose":"#3"}]},"success":false,"margin":-7}', '2e68dc19ba22179cb6f75cc6242256449a344fd1d49aa483e58b9de8692b5726');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 294, 3, 24, 0, 3, 'condition', 1, '{"cause":[24,2],"applies":["G12"],"target":"#3","condition":"unconscious"}', 'c7bfdbc9a437fdc0bc9b88c56726aaf3b6eb9bf132b666f2ea2b924c71daf582');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 295, 3, 25, 0, 0, 'entry', 1, '{"command":"ruling","action":{"who":"#3","conditions":{"unconscious":false},"reason":"cold water"},"meta":{"at":"2027-01-01T07:31:02Z","by":"GM"},"rules_version":2,"events":2}', '66e99357fafbb06fa7a4e56444978e4fc5cdb3613cd128a25f765be000e5b014');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 296, 3, 25, 0, 1, 'ruling', 1, '{"target":"#3","reason":"cold water"}', 'e26ab8a2ed695ca518591404b98e18def857fe9ffcb6dddfcf9b39ae11a0f972');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 297, 3, 25, 0, 2, 'condition_ended', 1, '{"cause":[25,1],"target":"#3","condition":"unconscious"}', '5cffbec7d8838573e3e88e4c6010c0ec7c361908fd24c11fdf08039e9f8797f7');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 298, 0, 11, 0, 0, 'challenge', 1, '{"meta":{"at":"2027-01-01T07:31:02Z","by":"GM"},"fight":3,"entry":9,"reason":"that was a miss"}', '4862f9e29157d386bb0de3bbcb0337255d129ecdb7359195c74be584497498d1');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 299, 0, 12, 0, 0, 'verdict', 1, '{"meta":{"at":"2027-01-01T07:31:02Z","by":"GM"},"challenge":1,"outcome":"rejected","reason":"it was a hit"}', '8baa6c7786edaca6961c5c6897f640964b9a4b618637113d19ae1c1534abc50c');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 300, 0, 13, 0, 0, 'session_ended', 1, '{"meta":{"at":"2027-01-01T07:31:02Z","by":"GM"}}', '6a8b0861704c7b81fc36dc11ebbcef5f7c8f65564913f2b60cfe264f574410c2');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 301, 0, 14, 0, 0, 'session_started', 1, '{"meta":{"at":"2027-01-01T07:31:02Z","by":"GM"},"name":"Second","date":"2026-03-14"}', '3a9c8db5bdadb5e099ed8d8ff0b27f07361d559568aa65e8d4cddfa471f1187a');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 302, 0, 15, 0, 0, 'session_label', 1, '{"meta":{"at":"2027-01-01T07:31:02Z","by":"GM"},"name":"First","session":1}', '5168d4ef1ab7f51973761f760ac0807b59f508174b759095156be726a6ad174c');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 303, 0, 16, 0, 0, 'fight_label', 1, '{"meta":{"at":"2027-01-01T07:31:02Z","by":"GM"},"name":"Opening","date":"2026-03-07","fight":1}', '3ad9c37a3080d91a0f2ed0321934cca9dca5293d7915c1f890b04b5912ff6b3f');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 304, 3, 26, 0, 0, 'entry', 1, '{"command":"act","action":{"who":"#3","maneuver":"wait"},"rolls":[{"kind":"consciousness","who":"#3","dice":"3d","count":3,"sum":18,"faces":[6,6,6],"source":"rolled"}],"meta":{"at":"2027-01-01T07:31:02Z","by":"GM"},"rules_version":2,"events":7}', 'bf4c483c67f093cf5b8a91ba47713b7e9fec3a196ecbb0421ada33b152b98dbb');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 305, 3, 26, 0, 1, 'turn', 1, '{"who":"#1","round":7}', 'a210475198175ce9410aba72c84d676ff59b11e7b96b02b8b380efa46b74da7b');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 306, 3, 26, 0, 2, 'mark_ended', 1, '{"cause":[26,1],"target":"#1","mark":"waiting"}', '92b2253cf2f7759d5e7d6a85a4164ecdb11576b3037a8892b5a42ea2911bfb5b');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 307, 3, 26, 0, 3, 'turn', 1, '{"who":"#3","round":7}', '5f026b3f90fac301a67b44ab03bf579cfad3a25d6947a8399c660514d9edc6f0');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 308, 3, 26, 0, 4, 'mark_ended', 1, '{"cause":[26,3],"target":"#3","mark":"waiting"}', '578c9b16af00c109820816190abffec31e87bc9ab7a8c8e85e654adec4240a10');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 309, 3, 26, 0, 5, 'consciousness', 1, '{"cause":[26,3],"who":"#3","roll":{"kind":"consciousness","who":"#3","dice":"3d","count":3,"sum":18,"faces":[6,6,6],"source":"rolled"},"target_number":{"value":9,"terms":[{"value":10,"reason":"HT","rule":"G12","whose":"#3","default":true},{"value":-1,"reason":"far below zero","rule":"G12","whose":"#3"}]},"success":false,"critical":true,"margin":-9}', '265fe99edee43ff70386b020980bfd4f61ad58d20818cb2a7c95942af13c2569');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 310, 3, 26, 0, 6, 'condition', 1, '{"cause":[26,5],"applies":["G12"],"target":"#3","condition":"unconscious"}', '35fabf356b83df0dcb15f1a7f6be6954195c50c87e927bb5ad224013f71bfed1');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 311, 3, 26, 0, 7, 'forestalled', 1, '{"who":"#3"}', 'a886fa854505ef9bdc95b1eb622a69072a9828792c7429b205ccf913d982d1c6');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 312, 0, 17, 0, 0, 'request', 1, '{"meta":{"at":"2027-01-01T07:31:02Z","by":"GM","key":"once"}}', '7c88f74bac943bb16c2b794b80a08d02375ab5a7771e2d139f59bf4785b8695c');
INSERT INTO public.events VALUES ('2ac3018ef8f16d67', 313, 0, 18, 0, 0, 'character', 1, '{"meta":{"at":"2027-01-01T07:31:02Z","by":"GM"},"character":{"id":"#4","name":"Latecomer"}}', '10691e127893dbe2e2e558a80562a8e03fbd9a36d29d67564071576ebe26f626');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 1, 0, 1, 0, 0, 'campaign', 1, '{"meta":{"at":"2027-01-01T07:31:02Z","by":"GM"},"rules":{},"name":"MEGS","system":"megs"}', '4e2c963f906207841262187aa16e2263b9d053f489d23f53b6cf231f9503c4f5');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 2, 0, 2, 0, 0, 'house_rules', 1, '{"meta":{"at":"2027-01-01T07:31:02Z","by":"GM"},"rules":{"lethal_collisions":"always"}}', 'c2677f7187f0a241f18ed5b299a2fe68f0512a728cb33c8477c134614d8314da');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 3, 0, 3, 0, 0, 'character', 1, '{"meta":{"at":"2027-01-01T07:31:02Z","by":"GM"},"character":{"id":"#1","name":"Anvil","sheet":{"dex":6,"str":8,"body":7,"hero_points":50}}}', '2fed7f621199e85ff68335e7458c4472cae24bc63be7e44632fce06b294604cc');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 4, 0, 4, 0, 0, 'character', 1, '{"meta":{"at":"2027-01-01T07:31:02Z","by":"GM"},"character":{"id":"#2","name":"Thug","sheet":{"dex":4,"body":5,"mind":3,"spirit":4,"hero_points":50}}}', '899e93d5b0045586e2622f8965c7cdc59f5dcc806fba63d17215a0bdbb50ba8f');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 5, 0, 5, 0, 0, 'character', 1, '{"meta":{"at":"2027-01-01T07:31:02Z","by":"GM"},"character":{"id":"#1","name":"Anvil","sheet":{"dex":6,"str":8,"body":7,"hero_points":50},"weapons":[{"name":"Disc","values":{"av":8,"ev":10,"ranged":true}}]}}', '8c2cbb5046d8f897938ee8aadd4df9f317124f9bcd22e7877e87661fb5b2d888');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 45, 1, 11, 0, 0, 'entry', 1, '{"command":"change","action":{"edits":[{"who":"#2","values":{"mind":"4"}}]},"meta":{"at":"2027-01-01T07:31:02Z","by":"GM"},"rules_version":2,"events":2}', '3328a681dfb6f6d9ede41d7c21495f543b1f21750702ddcf8a9655a17dfced7f');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 6, 1, 1, 0, 0, 'entry', 1, '{"command":"start","action":{"entrants":[{"character":{"id":"#1","name":"Anvil","sheet":{"dex":6,"str":8,"body":7,"hero_points":50},"weapons":[{"name":"Disc","values":{"av":8,"ev":10,"ranged":true}}]},"pools":{"body":7,"mind":2,"spirit":2,"hero_points":50}},{"character":{"id":"#2","name":"Thug","sheet":{"dex":4,"body":5,"mind":3,"spirit":4,"hero_points":50}},"pools":{"body":5,"mind":3,"spirit":4,"hero_points":50}}],"name":"Alley","rules":{"rules_version":2,"column_shifts":"reach","late_double_ones":"fail","knockback":"on","knockback_at_zero":true,"knockback_needs_damage":true,"planned_knockback_cap":true,"chain_knockback":true,"collision_armor":true,"lethal_collisions":"always","lethal_fall_height":3,"stun_from_damage":false,"last_ditch_cost":1,"desperation_cost":15,"ricochet":"on","mooks":"at-zero","npc_dice":"ask"}},"meta":{"at":"2027-01-01T07:31:02Z","by":"GM"},"rules_version":2,"events":3}', 'e2b9a493129036e685fedf93a2007d69c6f97501a696ad5ff361aa3d7dda1e9a');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 7, 1, 1, 0, 1, 'fight_started', 1, '{"name":"Alley","rules":{"rules_version":2,"column_shifts":"reach","late_double_ones":"fail","knockback":"on","knockback_at_zero":true,"knockback_needs_damage":true,"planned_knockback_cap":true,"chain_knockback":true,"collision_armor":true,"lethal_collisions":"always","lethal_fall_height":3,"stun_from_damage":false,"last_ditch_cost":1,"desperation_cost":15,"ricochet":"on","mooks":"at-zero","npc_dice":"ask"}}', 'dbe7f1ef589b791cb45471fa652e42dd389f1b1fad5589adcc5ab63ca7fc834f');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 8, 1, 1, 0, 2, 'joined', 1, '{"character":{"id":"#1","name":"Anvil","sheet":{"dex":6,"str":8,"body":7,"hero_points":50},"weapons":[{"name":"Disc","values":{"av":8,"ev":10,"ranged":true}}]},"pools":{"body":7,"mind":2,"spirit":2,"hero_points":50}}', '151a09cb7d98697b7d7383bf6ed6c1967b9360af9a0e588d0de04930bda6d40d');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 9, 1, 1, 0, 3, 'joined', 1, '{"character":{"id":"#2","name":"Thug","sheet":{"dex":4,"body":5,"mind":3,"spirit":4,"hero_points":50}},"pools":{"body":5,"mind":3,"spirit":4,"hero_points":50}}', 'bd27454ee039b2d375da1fa5a059af141dd0a95c0a8f070272e414a270d54eca');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 10, 1, 2, 0, 0, 'entry', 1, '{"command":"attack","action":{"attacker":"#1","target":"#2","weapon":"Disc","bounce":[{"name":"lamp post"}],"knockback":true},"rolls":[{"kind":"attack","who":"#1","dice":"2d10","count":2,"sum":13,"source":"typed"}],"meta":{"at":"2027-01-01T07:31:02Z","by":"GM"},"rules_version":2,"events":5}', 'cc329210d5d8777fad17e46d4973a0c4152ca9cb1c48d257741df8114e572276');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 11, 1, 2, 0, 1, 'acted', 1, '{"who":"#1","weapon":"Disc"}', 'f57f03dd2af9ddfa1f4cf4be17f7ae7c48a5da6b19146e627ae374ef30a4a79f');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 12, 1, 2, 0, 2, 'attack', 1, '{"cause":[2,1],"attacker":"#1","target":"#2","hit":true,"av":{"value":8,"terms":[{"value":8,"reason":"AV","rule":"M1","whose":"#1"}]},"ev":{"value":10,"terms":[{"value":10,"reason":"EV","rule":"M1","whose":"#1"}]},"ov":{"value":4,"terms":[{"value":4,"reason":"DEX","rule":"M1","whose":"#2"}]},"rv":{"value":5,"terms":[{"value":5,"reason":"BODY","rule":"M1","whose":"#2"}]},"ov_shift":{"value":1,"terms":[{"value":1,"reason":"one bounce","rule":"M14"}]},"roll":{"kind":"attack","who":"#1","dice":"2d10","count":2,"sum":13,"source":"typed"},"success_number":{"value":9,"terms":[{"value":9,"reason":"on the Action Table","rule":"M4","cell":"AV 7-8, OV 5-6"}]},"column_shifts":{"value":2,"terms":[{"value":2,"reason":"column shifts","rule":"M5","cell":"11, 13"}]},"raps":{"value":7,"terms":[{"value":8,"reason":"on the Result Table","rule":"M6","cell":"EV 9-10, RV 1-2"},{"op":"times","value":9,"per":10,"reason":"one bounce","rule":"M14"}]},"weapon":"Disc"}', '2e9b1a5520f43e1d1b98d42147d269364c2786df22d077e54225446beb616a65');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 13, 1, 2, 0, 3, 'bounce', 1, '{"cause":[2,2],"applies":["M14"],"attacker":"#1","target":"#2","surface":"lamp post"}', 'd499b1dec050e30f7321e39ce2774ace68f36e936a4b49b5c94bca7e85dc0818');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 14, 1, 2, 0, 4, 'knockback', 1, '{"cause":[2,3],"applies":["K10","K6"],"target":"#2","origin":2,"by":"#1","distance":{"value":5,"terms":[{"value":7,"reason":"RAPs","rule":"K10"},{"op":"minus","value":2,"reason":"weight","rule":"K2","whose":"#2","default":true}]},"unit":"ap"}', '30952709ba01fe7e4f047aae96aa935e4d4beb1bd66bec7731bdf7e0d780528b');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 15, 1, 2, 0, 5, 'condition', 1, '{"cause":[2,4],"applies":["K10"],"target":"#2","condition":"stunned","until":3}', '1baa11ec9de274d407d6ce93487db518069baf0ad6feafdeef34477ffc108a02');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 16, 1, 3, 0, 0, 'entry', 1, '{"command":"collide","action":{"who":"#2","into":"@house-wall","follows":2,"makes":{"name":"house-wall","values":{"body":6,"thin":true}}},"rolls":[{"kind":"collision","who":"@house-wall","dice":"2d10","count":2,"sum":12,"source":"typed"}],"meta":{"at":"2027-01-01T07:31:02Z","by":"GM"},"rules_version":2,"events":7}', '2fc1881435e93af80d154e7969bb9c00bea28f5fa8ca94a9b75153ef98c10989');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 17, 1, 3, 0, 1, 'joined', 1, '{"character":{"id":"@house-wall","name":"house-wall","sheet":{"body":6,"thin":true}},"pools":{"body":6}}', '28718a3806afc9f819fea357775e03b7de2bc4882c4f431f4930b5367cbd4ca3');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 18, 1, 3, 0, 2, 'collision', 1, '{"cause":[2,4],"target":"#2","into":"@house-wall","by":"#1","distance":{"value":5,"terms":[{"value":5,"reason":"distance","rule":"K7"}]}}', 'e43daa6df490b58fb47d0f539525f116e7f1a79f3a95dfef484f9a9938463e63');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 19, 1, 3, 0, 3, 'impact', 1, '{"cause":[3,2],"av":{"value":5,"terms":[{"value":5,"reason":"distance","rule":"K7"}]},"ev":{"value":5,"terms":[{"value":5,"reason":"distance","rule":"K7"}]},"ov":{"value":6,"terms":[{"value":6,"reason":"BODY","rule":"K7","whose":"@house-wall"}]},"rv":{"value":6,"terms":[{"value":6,"reason":"BODY","rule":"K7","whose":"@house-wall"}]},"roll":{"kind":"collision","who":"@house-wall","dice":"2d10","count":2,"sum":12,"source":"typed"},"success_number":{"value":11,"terms":[{"value":11,"reason":"on the Action Table","rule":"M4","cell":"AV 5-6, OV 5-6"}]},"hit":true,"column_shifts":{"value":0,"terms":[{"value":0,"reason":"column shifts","rule":"M5"}]},"raps":{"value":1,"terms":[{"value":1,"reason":"on the Result Table","rule":"M6","cell":"EV 5-6, RV 5-6"}]},"target":"@house-wall"}', 'f6125c7e1f09334c56c55a8e38ec33a64442e18e111ef653bbc13cb2afc440a0');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 20, 1, 3, 0, 4, 'damage', 1, '{"cause":[3,3],"target":"@house-wall","pool":"body","amount":{"value":1,"terms":[{"value":1,"reason":"RAPs","rule":"K9"}]},"source":"collision","by":"#1","origin":3,"raps":1,"lethal":false}', 'c5399c1c53ec030252a0ef77bdce2ca1c3b14292d0b22ef1ff0a88f38f8fa4be');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 21, 1, 3, 0, 5, 'condition', 1, '{"cause":[3,4],"applies":["K9"],"target":"@house-wall","condition":"breached"}', '870384c15366b0119e6f319c5e327e26730947053713ae1c42766345029f2e65');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 22, 1, 3, 0, 6, 'broke_through', 1, '{"cause":[3,3],"target":"#2","into":"@house-wall"}', 'aa7f060d2f437ea14943684a9173104180ba6804c25bb96dde9ded1d42e189ac');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 46, 1, 11, 0, 1, 'sheet_changed', 1, '{"target":"#2","character":{"id":"#2","name":"Thug","sheet":{"dex":4,"body":5,"mind":4,"spirit":4,"hero_points":50}}}', '0168497fbb926d47159fb657dcbd5a4993786d2b9cd739cd6a6cbda798088449');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 23, 1, 3, 0, 7, 'owed.collision', 1, '{"cause":[3,2],"who":"#2","origin":3,"target_number":{"value":11,"terms":[{"value":11,"reason":"on the Action Table","rule":"M4","cell":"AV 5-6, OV 5-6"}]},"clash":{"av":{"value":5,"terms":[{"value":5,"reason":"distance","rule":"K7"}]},"ev":{"value":5,"terms":[{"value":5,"reason":"distance","rule":"K7"}]},"ov":{"value":5,"terms":[{"value":5,"reason":"BODY","rule":"K7","whose":"#2"}]},"rv":{"value":5,"terms":[{"value":5,"reason":"BODY","rule":"K7","whose":"#2"}]}},"lethal":true,"by":"#1"}', 'e9f359a1c58b0d508264308fe98a2cae2b20da30217f3c3b491128a9798837f6');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 24, 1, 4, 0, 0, 'entry', 1, '{"command":"roll","action":{"kind":"collision","who":"#2","origin":3,"index":[]},"rolls":[{"kind":"collision","who":"#2","dice":"2d10","count":2,"sum":5,"source":"typed"}],"meta":{"at":"2027-01-01T07:31:02Z","by":"GM"},"rules_version":2,"events":2}', '7722aa3c3ed5ab3bffbf0c899684860968b9d9a58e7131dd6e3f96d571850a48');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 25, 1, 4, 0, 1, 'settled', 1, '{"cause":[3,2],"origin":3,"kind":"collision","who":"#2","how":"answered"}', '6ddc964ba068a1276dafc9253bb9fdf9c99e2409341c4adb3e89b9bf40832cd9');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 26, 1, 4, 0, 2, 'impact', 1, '{"cause":[3,2],"av":{"value":5,"terms":[{"value":5,"reason":"distance","rule":"K7"}]},"ev":{"value":5,"terms":[{"value":5,"reason":"distance","rule":"K7"}]},"ov":{"value":5,"terms":[{"value":5,"reason":"BODY","rule":"K7","whose":"#2"}]},"rv":{"value":5,"terms":[{"value":5,"reason":"BODY","rule":"K7","whose":"#2"}]},"roll":{"kind":"collision","who":"#2","dice":"2d10","count":2,"sum":5,"source":"typed"},"success_number":{"value":11,"terms":[{"value":11,"reason":"on the Action Table","rule":"M4","cell":"AV 5-6, OV 5-6"}]},"hit":false,"column_shifts":{"value":0},"raps":{"value":0},"target":"#2"}', 'cb4d1a401d0816b0c49f79ec8878beb3f7790f7dbce43873fb6bc796acd36533');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 27, 1, 5, 0, 0, 'entry', 1, '{"command":"next","meta":{"at":"2027-01-01T07:31:02Z","by":"GM"},"rules_version":2,"events":1}', '608751cd991f784087149821f7ea395a05932fe647f8dd2e6257ac9b68340c14');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 28, 1, 5, 0, 1, 'phase', 1, '{"phase":2}', '733d7ebfe67a0c054e9e97326334c2fd0d616018ad08fd6c94ee14bd3a23ca0f');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 29, 1, 6, 0, 0, 'entry', 1, '{"command":"attack","action":{"attacker":"#1","target":"#2","weapon":"Disc"},"rolls":[{"kind":"attack","who":"#1","dice":"2d10","count":2,"sum":11,"source":"typed"}],"meta":{"at":"2027-01-01T07:31:02Z","by":"GM"},"rules_version":2,"events":4}', '3349aea1e078f602a9f6dee0b0c1b1488e81f76772e601e87d9244c9c1c8bb31');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 30, 1, 6, 0, 1, 'acted', 1, '{"who":"#1","weapon":"Disc"}', '8bea3942be0d628cc566a2deb806bc2e8f63e74128ef469ae0810449460e3645');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 31, 1, 6, 0, 2, 'attack', 1, '{"cause":[6,1],"attacker":"#1","target":"#2","hit":true,"av":{"value":8,"terms":[{"value":8,"reason":"AV","rule":"M1","whose":"#1"}]},"ev":{"value":10,"terms":[{"value":10,"reason":"EV","rule":"M1","whose":"#1"}]},"ov":{"value":4,"terms":[{"value":4,"reason":"DEX","rule":"M1","whose":"#2"}]},"rv":{"value":5,"terms":[{"value":5,"reason":"BODY","rule":"M1","whose":"#2"}]},"roll":{"kind":"attack","who":"#1","dice":"2d10","count":2,"sum":11,"source":"typed"},"success_number":{"value":7,"terms":[{"value":7,"reason":"on the Action Table","rule":"M4","cell":"AV 7-8, OV 3-4"}]},"column_shifts":{"value":1,"terms":[{"value":1,"reason":"column shifts","rule":"M5","cell":"11"}]},"raps":{"value":6,"terms":[{"value":6,"reason":"on the Result Table","rule":"M6","cell":"EV 9-10, RV 3-4"}]},"weapon":"Disc"}', '9135fcc01a1d514067bc4dd4bd07f38a9594fbe1a2e64aeaa7eb291ca75a94ee');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 32, 1, 6, 0, 3, 'damage', 1, '{"cause":[6,2],"target":"#2","pool":"body","amount":{"value":5,"terms":[{"value":6,"reason":"RAPs","rule":"M8"},{"op":"at_most","value":5,"reason":"left","rule":"M8","whose":"#2"}]},"source":"direct","by":"#1","origin":6,"raps":6,"lethal":false}', 'a8a1478bd7294d023de7d959fe41be613ad6cab7db4ff2e40df3b80cf3ed7d23');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 33, 1, 6, 0, 4, 'condition', 1, '{"cause":[6,3],"target":"#2","condition":"unconscious"}', '77bcb707f7c4db5869a7d05c0653fe98b5fa67548d2365c9bbda279d59932278');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 34, 1, 7, 0, 0, 'entry', 1, '{"command":"last-ditch","action":{"who":"#2","points":1,"hit":6},"meta":{"at":"2027-01-01T07:31:02Z","by":"GM"},"rules_version":2,"events":2}', '6aa9a61ebae07a5f98c925397cec9a5021df77985dce3a2eca168c2c285513e6');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 35, 1, 7, 0, 1, 'spend', 1, '{"cause":[6,3],"target":"#2","pool":"hero_points","amount":{"value":1,"terms":[{"value":1,"reason":"on a Last Ditch Defense","rule":"M9","whose":"#2"}]}}', 'b2df953c3d9c4068c4d696b080329ab13426e4417c61530c9800cd12bd40920a');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 36, 1, 7, 0, 2, 'last_ditch', 1, '{"cause":[6,3],"target":"#2","pool":"body","amount":{"value":0,"terms":[{"value":0,"reason":"left by the smaller hit","rule":"M9","whose":"#2"}]},"raps":{"value":1,"terms":[{"value":1,"reason":"on a Last Ditch Defense","rule":"M9","whose":"#2"},{"op":"over","value":1,"reason":"for each RAP","rule":"M9"}]},"points":1}', 'c54feb385fef746780c2a3c23d414aa926a1792a5e0837013acfde4ce28fd584');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 37, 1, 8, 0, 0, 'entry', 1, '{"command":"heal","action":{"who":"#2","amount":2,"pool":"body"},"meta":{"at":"2027-01-01T07:31:02Z","by":"GM"},"rules_version":2,"events":2}', '61bc6602e392591a79ebda7863dc920def360eb010f745968fda3cc5a4b82b78');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 38, 1, 8, 0, 1, 'heal', 1, '{"target":"#2","pool":"body","amount":{"value":2,"terms":[{"value":2,"reason":"healed","rule":"table"}]}}', 'bea1506161cf3a3be4349290a0b0f7bda0c5276527033e3793ffef4208e46fc8');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 39, 1, 8, 0, 2, 'condition_ended', 1, '{"cause":[8,1],"target":"#2","condition":"unconscious"}', '9af6884af7e66919bbf5a6d4c34e9ef2f8a353002fd44a662f44f40e61283889');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 40, 1, 9, 0, 0, 'entry', 1, '{"command":"spend","action":{"who":"#1","amount":2,"pool":"hero_points"},"meta":{"at":"2027-01-01T07:31:02Z","by":"GM"},"rules_version":2,"events":1}', '46910f863f047e6ba807fa4a9c6c3683d5485f1301ae9cae6b9017d24d481756');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 41, 1, 9, 0, 1, 'spend', 1, '{"target":"#1","pool":"hero_points","amount":{"value":2,"terms":[{"value":2,"reason":"spent","rule":"table"}]}}', '42931b259c62da5ec16dc100f87708993a74a4bdc17955c221d4a98e29dd105c');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 42, 1, 10, 0, 0, 'entry', 1, '{"command":"award","action":{"who":"#1","amount":1,"pool":"hero_points"},"meta":{"at":"2027-01-01T07:31:02Z","by":"GM"},"rules_version":2,"events":1}', 'b356b368848ea0247add606afa57e4cd88ee9c74deaaed38fd354048c7989fae');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 43, 1, 10, 0, 1, 'award', 1, '{"target":"#1","pool":"hero_points","amount":{"value":1,"terms":[{"value":1,"reason":"awarded","rule":"table"}]}}', 'b0fed24b56741e1a44faf67a9bd2fb583553504b1a905b1af933e4ed8976445e');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 44, 0, 6, 0, 0, 'character', 1, '{"meta":{"at":"2027-01-01T07:31:02Z","by":"GM"},"character":{"id":"#2","name":"Thug","sheet":{"dex":4,"body":5,"mind":4,"spirit":4,"hero_points":50}}}', '9361e033a2642f3ac5fb02fb0bebeb8ef8fc28195dab6544723e59ac4bb966cc');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 47, 1, 11, 0, 2, 'adjust', 1, '{"cause":[11,1],"target":"#2","pool":"mind","amount":{"value":1,"terms":[{"value":1,"reason":"with the sheet","rule":"table","whose":"#2"}]}}', 'e3d59fe86aece7a8ae3ccd7528d40ad88fcb658db6d468eb9d12fe206c4d2fab');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 48, 1, 12, 0, 0, 'entry', 1, '{"command":"ruling","action":{"who":"#2","numbers":{"body":4,"damage_taken":3},"conditions":{"stunned":false},"reason":"smelling salts"},"meta":{"at":"2027-01-01T07:31:02Z","by":"GM"},"rules_version":2,"events":4}', 'edf470e271dc1e3d02aa4f3161c65682f5246defc5651936b558c6aa5ecdbe0a');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 49, 1, 12, 0, 1, 'ruling', 1, '{"target":"#2","reason":"smelling salts"}', 'b75b6d6ee6d464ad92ef076358fe9ad21a52a005c041dc9fc944ccc81807c25b');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 50, 1, 12, 0, 2, 'adjust', 1, '{"cause":[12,1],"target":"#2","pool":"body","amount":{"value":2,"terms":[{"value":4,"reason":"ruled","rule":"table"},{"op":"minus","value":2,"reason":"before","rule":"table","whose":"#2"}]}}', 'ce0de6d3b454b1230d3b28abb2fafaf52ef3befd01777690852bc3a4c58854f4');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 51, 1, 12, 0, 3, 'recount', 1, '{"cause":[12,1],"target":"#2","damage_taken":3}', '527ed907dc82269616ec20d5bf70232df28fc0755afb3f88cf3b1d2b3ef5bb2c');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 52, 1, 12, 0, 4, 'condition_ended', 1, '{"cause":[12,1],"target":"#2","condition":"stunned"}', '1ed193e955cef3035cc2f7134fdcbd8c5683abb472de9e3d71eeba2536d485a4');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 53, 1, 13, 0, 0, 'entry', 1, '{"command":"note","action":{"text":"The lights go out."},"meta":{"at":"2027-01-01T07:31:02Z","by":"GM"},"rules_version":2,"events":1}', '1699275415a6f6a163fdd1dd9bdb605661df06a14ecaea11a269b323be750123');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 54, 1, 13, 0, 1, 'note', 1, '{"text":"The lights go out."}', '201a70999a6d05fe1c7acb5a92135316b05d093294b2ebc2f2a13246e798ed2c');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 55, 1, 14, 0, 0, 'entry', 1, '{"command":"void","action":{"entry":13,"reason":"they did not"},"meta":{"at":"2027-01-01T07:31:02Z","by":"GM"},"rules_version":2,"events":1,"revisions":1}', 'f6b3860e50e5eb758856087cc8edc61bb8a865ccfc26c7681b0008421efffaa9');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 56, 1, 14, 0, 1, 'void', 1, '{"entry":13,"reason":"they did not"}', 'a29091dab83b2dfa9766eb412a3451d7cffec2298cab042e1e36a5e38c6ec96a');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 57, 1, 13, 14, 0, 'entry', 1, '{"command":"note","action":{"text":"The lights go out."},"void":"action","meta":{"at":"2027-01-01T07:31:02Z","by":"GM"},"rules_version":2,"events":0}', 'fc04282043491a20b662cfc14edd3270bcf492068624740a08f38e4e11cf8eae');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 58, 1, 15, 0, 0, 'entry', 1, '{"command":"undo","action":{"entry":14},"meta":{"at":"2027-01-01T07:31:02Z","by":"GM"},"rules_version":2,"events":1}', 'f12fc36273353c47639c7508ade8cd398453d219664d85be74d5287a14717d7d');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 59, 1, 15, 0, 1, 'undo', 1, '{"entry":14}', 'fd19c9e2c8a58de4cac11a40cab4eafa7e781a4561841e8899ec6346615213fa');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 60, 1, 16, 0, 0, 'entry', 1, '{"command":"amend","action":{"entry":9,"changes":["--rule column_shifts=exceed"],"reason":"as agreed","revised":[9]},"meta":{"at":"2027-01-01T07:31:02Z","by":"GM"},"rules_version":2,"events":1,"revisions":1}', '831988972f3ff79b0765e8d0a1790c062d8abba78a0c330f4c728816f812722a');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 61, 1, 16, 0, 1, 'amendment', 1, '{"reason":"as agreed"}', '7fe64f0baff5d70c3e8a92be4f4aef08237c0e43fd1e304c23e55d7598dc1284');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 62, 1, 9, 16, 0, 'entry', 1, '{"command":"spend","action":{"who":"#1","amount":2,"pool":"hero_points"},"rules":{"column_shifts":"exceed"},"meta":{"at":"2027-01-01T07:31:02Z","by":"GM"},"rules_version":2,"events":2}', 'fd6626d711fd99b5ff93d680d2a59284294461ddc068116998facb0a06e118bf');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 63, 1, 9, 16, 1, 'rules_changed', 1, '{"rules":{"column_shifts":"exceed"}}', '310c6f1175c1237bb6739eb7acd525b1320dbe030aa57524cc545f82ca86884e');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 64, 1, 9, 16, 2, 'spend', 1, '{"target":"#1","pool":"hero_points","amount":{"value":2,"terms":[{"value":2,"reason":"spent","rule":"table"}]}}', 'f7990042128a59a1c10af5ce424b957db5f5ab82da8f61d572b44dee2cfb8dec');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 65, 1, 17, 0, 0, 'entry', 1, '{"command":"next","meta":{"at":"2027-01-01T07:31:02Z","by":"GM"},"rules_version":2,"events":1}', 'c4a0df42cb78ded76522b5852d4c2abb7ee3b6569ca3031da791737bc003ea9d');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 66, 1, 17, 0, 1, 'phase', 1, '{"phase":3}', '93a7f95951d6f24fd447d233d17a4ab094d55a2af55ab08361324ba100708c7f');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 67, 1, 18, 0, 0, 'entry', 1, '{"command":"initiative","action":{"who":"#1"},"rolls":[{"kind":"initiative","who":"#1","dice":"1d10","count":1,"sum":7,"source":"typed"}],"meta":{"at":"2027-01-01T07:31:02Z","by":"GM"},"rules_version":2,"events":1}', '82850fed35146ce05283f7fd4b1faae6055cc2f8ed5b66d4497b514167968b40');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 68, 1, 18, 0, 1, 'initiative', 1, '{"target":"#1","mark":"initiative","level":{"value":17,"terms":[{"value":7,"reason":"rolled","rule":"M11"},{"value":10,"reason":"initiative","rule":"M11","whose":"#1","default":true}]},"roll":{"kind":"initiative","who":"#1","dice":"1d10","count":1,"sum":7,"source":"typed"}}', 'c4ebe7805843a8299ac134ec070911a2673c2d483a55a2bba379e108312e8c79');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 69, 1, 19, 0, 0, 'entry', 1, '{"command":"initiative","action":{"who":"#2"},"meta":{"at":"2027-01-01T07:31:02Z","by":"GM"},"rules_version":2,"events":1}', '2e34e8b35e28ff8415081853438b140d9823683755c6a502b65a2e66613f0c6a');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 70, 1, 19, 0, 1, 'owed.initiative', 1, '{"who":"#2","origin":19,"phase":3,"bid":{}}', '7ea0d9416ff7979c655883e6053efc2664567e2a1c841f214368e000300aecac');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 71, 1, 20, 0, 0, 'entry', 1, '{"command":"act","action":{"who":"#1","maneuver":"climb","av":6,"ev":6,"ov":4,"rv":4},"meta":{"at":"2027-01-01T07:31:02Z","by":"GM"},"rules_version":2,"events":2}', '6bfe0c9102c3baf870ce94dd94653b3bef57a7ff7f1d1027d61797ad113bc1a5');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 72, 1, 20, 0, 1, 'acted', 1, '{"who":"#1","maneuver":"climb"}', '62c13cb37d9734004414303d43ebaa6c6b1adaa28bab6f58c60f9f33a4450c6b');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 73, 1, 20, 0, 2, 'owed.action', 1, '{"cause":[20,1],"who":"#1","origin":20,"target_number":{"value":9,"terms":[{"value":9,"reason":"on the Action Table","rule":"M4","cell":"AV 5-6, OV 3-4"}]},"clash":{"av":{"value":6,"terms":[{"value":6,"reason":"AV given","rule":"table","whose":"#1"}]},"ev":{"value":6,"terms":[{"value":6,"reason":"EV given","rule":"table","whose":"#1"}]},"ov":{"value":4,"terms":[{"value":4,"reason":"OV given","rule":"table"}]},"rv":{"value":4,"terms":[{"value":4,"reason":"RV given","rule":"table"}]}}}', 'b84d93998625747316b10dfb7167cb87830233323f22d1215285a5ef83d6b10d');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 74, 1, 21, 0, 0, 'entry', 1, '{"command":"roll","action":{"kind":"action","who":"#1","origin":20,"index":[]},"rolls":[{"kind":"action","who":"#1","dice":"2d10","count":2,"sum":13,"source":"typed"}],"meta":{"at":"2027-01-01T07:31:02Z","by":"GM"},"rules_version":2,"events":2}', '0bb594672b5ff4f06d374112286582ef63cb6d3b7e997dc89a4e1b87a8642fb8');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 75, 1, 21, 0, 1, 'settled', 1, '{"cause":[20,1],"origin":20,"kind":"action","who":"#1","how":"answered"}', 'c4bf1aa3dcc0efe2ac36b0ef787b98332d763d8a3d61db90ec9d5d1079d349be');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 76, 1, 21, 0, 2, 'check', 1, '{"cause":[20,1],"av":{"value":6,"terms":[{"value":6,"reason":"AV given","rule":"table","whose":"#1"}]},"ev":{"value":6,"terms":[{"value":6,"reason":"EV given","rule":"table","whose":"#1"}]},"ov":{"value":4,"terms":[{"value":4,"reason":"OV given","rule":"table"}]},"rv":{"value":4,"terms":[{"value":4,"reason":"RV given","rule":"table"}]},"roll":{"kind":"action","who":"#1","dice":"2d10","count":2,"sum":13,"source":"typed"},"success_number":{"value":9,"terms":[{"value":9,"reason":"on the Action Table","rule":"M4","cell":"AV 5-6, OV 3-4"}]},"hit":true,"column_shifts":{"value":1,"terms":[{"value":1,"reason":"column shifts","rule":"M5","cell":"11"}]},"raps":{"value":3,"terms":[{"value":3,"reason":"on the Result Table","rule":"M6","cell":"EV 5-6, RV 1-2"}]},"who":"#1"}', '55370207a5d6886251bb02c6265475f7d22ba4f4d819a2cca95bc45bfc475fee');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 77, 1, 22, 0, 0, 'entry', 1, '{"command":"act","action":{"who":"#2","maneuver":"dodge"},"meta":{"at":"2027-01-01T07:31:02Z","by":"GM"},"rules_version":2,"events":2}', '726497a7dd517c01bdf3dd469313baddbd8a0b25052dcef9784ea7e9a45718d3');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 78, 1, 22, 0, 1, 'acted', 1, '{"who":"#2","maneuver":"dodge"}', '640e84a54a49b71c00d36c7a1b2472630c0cb6ec31f8aa8e1f7507d23164cfd8');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 79, 1, 22, 0, 2, 'mark', 1, '{"cause":[22,1],"target":"#2","mark":"dodging"}', 'e6cdd4edb0d89fb8596b9a1da276ac0e590a0205955cedac60cdaf5071612abd');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 80, 1, 23, 0, 0, 'entry', 1, '{"command":"place","action":{"who":"#2","at":[0,0]},"meta":{"at":"2027-01-01T07:31:02Z","by":"GM"},"rules_version":2,"events":1}', 'bb773fcc4c4d2c7a8e24cd45eb7097b2f76793278325f58bb4ba3e5c496cbd1d');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 81, 1, 23, 0, 1, 'moved', 1, '{"target":"#2","at":[0,0],"how":"placed"}', 'b47bd1cbaa9e79f13c3a4c7cc653f361b2bbe48906d5c8353b7775ce6a407948');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 82, 1, 24, 0, 0, 'entry', 1, '{"command":"ruling","action":{"who":"#2","conditions":{"stunned":true},"reason":"a flash"},"meta":{"at":"2027-01-01T07:31:02Z","by":"GM"},"rules_version":2,"events":3}', 'bc00fb80bc886f3f1bda75a6469692568dbde0bda13c079a91a4c8d57928336a');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 83, 1, 24, 0, 1, 'ruling', 1, '{"target":"#2","reason":"a flash"}', '79019cc2af587e4915c4f36fc3e885351be4aa04156449265074b9c8f0cdfdc7');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 84, 1, 24, 0, 2, 'condition', 1, '{"cause":[24,1],"applies":["table"],"target":"#2","condition":"stunned","until":5}', '7da0cb6b86302f349fa08ddf5a0d27f335bac5ee58108b95b1ea2fbfb6430b41');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 85, 1, 24, 0, 3, 'mark_ended', 1, '{"cause":[24,1],"target":"#2","mark":"dodging"}', 'a44b084362ba4ab7beace43a57479458d0ee86f996e1722a743ee3371692d98c');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 86, 1, 25, 0, 0, 'entry', 1, '{"command":"ruling","action":{"who":"#2","conditions":{"stunned":false},"reason":"it passes"},"meta":{"at":"2027-01-01T07:31:02Z","by":"GM"},"rules_version":2,"events":2}', '6ee08064b627c9885402a3cff42084cb8e7a4df4d0a8aa138269436d20649513');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 87, 1, 25, 0, 1, 'ruling', 1, '{"target":"#2","reason":"it passes"}', '97ff8a92bc60d6301c5175c477fe1dc90c5676681e2729dda6dfa944ef63bd89');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 88, 1, 25, 0, 2, 'condition_ended', 1, '{"cause":[25,1],"target":"#2","condition":"stunned"}', '28539fb6cedaf06ed00f1275d6f97e00ba0e9c7f5877dfdfa183ec969fce53fd');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 89, 1, 26, 0, 0, 'entry', 1, '{"command":"next","meta":{"at":"2027-01-01T07:31:02Z","by":"GM"},"rules_version":2,"events":2}', 'ec6c1924613c2e10a4bc1890a7db88a87c04ce65049f45566eaf2169039731ca');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 90, 1, 26, 0, 1, 'phase', 1, '{"phase":4}', 'd4b554aa7c2c328cb059f9419a61bd25a39d9caac20cfe5807cc88dacfa5ecc8');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 91, 1, 26, 0, 2, 'settled', 1, '{"origin":19,"kind":"initiative","who":"#2","how":"lapsed"}', '604c7bf27e878fcafdaafeecd6adaeb2d7d3a757be1897bccd7a5a7693dc3686');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 92, 1, 27, 0, 0, 'entry', 1, '{"command":"fall","action":{"who":"#2","height":2},"rolls":[{"kind":"collision","who":"#2","dice":"2d10","count":2,"sum":5,"source":"typed"}],"meta":{"at":"2027-01-01T07:31:02Z","by":"GM"},"rules_version":2,"events":2}', 'a240ecbc69b33d2333d1854814cd889242830e50516481fd62363c312fc1c008');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 93, 1, 27, 0, 1, 'fall', 1, '{"target":"#2","height":2,"lethal":false}', 'dd3f4a745f199392f6e00b0fbfbe89b7f26bc9b3d0f57aa6cda3eede90dc8e90');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 94, 1, 27, 0, 2, 'impact', 1, '{"cause":[27,1],"av":{"value":4,"terms":[{"value":2,"reason":"height","rule":"K11"},{"op":"times","value":2,"reason":"for a fall","rule":"K11"}]},"ev":{"value":4,"terms":[{"value":2,"reason":"height","rule":"K11"},{"op":"times","value":2,"reason":"for a fall","rule":"K11"}]},"ov":{"value":5,"terms":[{"value":5,"reason":"BODY","rule":"K11","whose":"#2"}]},"rv":{"value":5,"terms":[{"value":5,"reason":"BODY","rule":"K11","whose":"#2"}]},"roll":{"kind":"collision","who":"#2","dice":"2d10","count":2,"sum":5,"source":"typed"},"success_number":{"value":13,"terms":[{"value":13,"reason":"on the Action Table","rule":"M4","cell":"AV 3-4, OV 5-6"}]},"hit":false,"column_shifts":{"value":0},"raps":{"value":0},"target":"#2"}', 'a03701a753b6dc233618c9e75329a83a5cbe1d37394c6f33c6947e7980cf8949');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 95, 1, 28, 0, 0, 'entry', 1, '{"command":"recover","action":{"who":"#2","pool":"body"},"meta":{"at":"2027-01-01T07:31:02Z","by":"GM"},"rules_version":2,"events":2}', 'c2858aeef8488b82b59f77360e31cc68f982156abecb1333c8c5388380bd32eb');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 96, 1, 28, 0, 1, 'spend', 1, '{"target":"#2","pool":"hero_points","amount":{"value":15,"terms":[{"value":15,"reason":"in desperation","rule":"M13"}]}}', '8093c28b7cdbccfcbafedf3ce3c275b41da5f886d1ed0f7db3f03d27c4a6685e');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 97, 1, 28, 0, 2, 'owed.recovery', 1, '{"who":"#2","origin":28,"target_number":{"value":4,"terms":[{"value":4,"reason":"on the Action Table","rule":"M4","cell":"AV 5-6, OV 0"}]},"clash":{"av":{"value":5,"terms":[{"value":5,"reason":"BODY","rule":"M13","whose":"#2"}]},"ev":{"value":5,"terms":[{"value":5,"reason":"BODY","rule":"M13","whose":"#2"}]},"ov":{"value":0,"terms":[{"value":0,"reason":"below zero","rule":"M13"}]},"rv":{"value":0,"terms":[{"value":0,"reason":"below zero","rule":"M13"}]}},"pool":"body"}', 'ce0aea6270f3b0d1bd1c10f018cd9e22224825e0d6e48dc5ddcebe2f9ae92480');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 98, 1, 29, 0, 0, 'entry', 1, '{"command":"roll","action":{"kind":"recovery","who":"#2","origin":28,"index":[]},"rolls":[{"kind":"recovery","who":"#2","dice":"2d10","count":2,"sum":13,"source":"typed"}],"meta":{"at":"2027-01-01T07:31:02Z","by":"GM"},"rules_version":2,"events":3}', '0bcb214b4c0214e697fd76242f0f27e605ffe0ef9a5f9dc378ebfc777c28b41b');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 99, 1, 29, 0, 1, 'settled', 1, '{"origin":28,"kind":"recovery","who":"#2","how":"answered"}', '86e135385b000dab5753ebee172f2a52003814898f40d0ec6447a610c9670e31');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 100, 1, 29, 0, 2, 'recovery', 1, '{"av":{"value":5,"terms":[{"value":5,"reason":"BODY","rule":"M13","whose":"#2"}]},"ev":{"value":5,"terms":[{"value":5,"reason":"BODY","rule":"M13","whose":"#2"}]},"ov":{"value":0,"terms":[{"value":0,"reason":"below zero","rule":"M13"}]},"rv":{"value":0,"terms":[{"value":0,"reason":"below zero","rule":"M13"}]},"roll":{"kind":"recovery","who":"#2","dice":"2d10","count":2,"sum":13,"source":"typed"},"success_number":{"value":4,"terms":[{"value":4,"reason":"on the Action Table","rule":"M4","cell":"AV 5-6, OV 0"}]},"hit":true,"column_shifts":{"value":1,"terms":[{"value":1,"reason":"column shifts","rule":"M5","cell":"11"}]},"raps":{"value":6,"terms":[{"value":6,"reason":"on the Result Table","rule":"M6","cell":"EV 5-6, RV 1 left of 0"}]},"who":"#2","pool":"body"}', 'bc1f8a44b1f38e67fd5bba4f3f59f059af86a814d6400b09e74460e181019ea6');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 101, 1, 29, 0, 3, 'heal', 1, '{"cause":[29,2],"target":"#2","pool":"body","amount":{"value":1,"terms":[{"value":6,"reason":"RAPs","rule":"M13","parts":[{"value":6,"reason":"on the Result Table","rule":"M6","cell":"EV 5-6, RV 1 left of 0"}]},{"op":"at_most","value":1,"reason":"lost","rule":"M13","whose":"#2"}]}}', '0cc8714cfc88567ddf128120b2911a06dc0f9f60c82db89942acb89b44cc0414');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 102, 1, 30, 0, 0, 'entry', 1, '{"command":"next","meta":{"at":"2027-01-01T07:31:02Z","by":"GM"},"rules_version":2,"events":1}', 'b7df0db8e959657fa1df05d0d9b86acd0ea25bef5adbceb342c38f814fa3df2b');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 103, 1, 30, 0, 1, 'phase', 1, '{"phase":5}', '8c2c615ef6f87b2802ea0b821040f575566182f1872c1d0a522eb88ca50075d8');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 104, 1, 31, 0, 0, 'entry', 1, '{"command":"attack","action":{"attacker":"#1","target":"#2","weapon":"Disc","outcome":"miss"},"meta":{"at":"2027-01-01T07:31:02Z","by":"GM"},"rules_version":2,"events":2}', '6f127912623f9ba7f4318df6037c95b18415f87155718e78701a546261aa88cb');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 105, 1, 31, 0, 1, 'acted', 1, '{"who":"#1","weapon":"Disc"}', 'a25f947a8aac944b3bae5c83d564750db8db5a5d02bad3868fef4e76ec363605');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 106, 1, 31, 0, 2, 'attack', 1, '{"cause":[31,1],"attacker":"#1","target":"#2","hit":false,"av":{"value":8,"terms":[{"value":8,"reason":"AV","rule":"M1","whose":"#1"}]},"ev":{"value":10,"terms":[{"value":10,"reason":"EV","rule":"M1","whose":"#1"}]},"ov":{"value":4,"terms":[{"value":4,"reason":"DEX","rule":"M1","whose":"#2"}]},"rv":{"value":5,"terms":[{"value":5,"reason":"BODY","rule":"M1","whose":"#2"}]},"success_number":{"value":7,"terms":[{"value":7,"reason":"on the Action Table","rule":"M4","cell":"AV 7-8, OV 3-4"}]},"column_shifts":{"value":0},"raps":{"value":0},"weapon":"Disc"}', '39199d50cf667c4ab5f91fc5e6d7b5679d6ad6fe7374880517c199d1f2edd047');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 107, 1, 32, 0, 0, 'entry', 1, '{"command":"amend","action":{"entry":31,"changes":["--without outcome"],"reason":"it should be rolled","changed":[31],"revised":[31]},"meta":{"at":"2027-01-01T07:31:02Z","by":"GM"},"rules_version":2,"events":1,"revisions":1}', '2fb7c7f4b89a87d3521495b43c43ce3c15f030eb6d5f92c40c9e37fdfc4f567b');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 108, 1, 32, 0, 1, 'amendment', 1, '{"reason":"it should be rolled"}', 'a72acae299d27ab29f00d877ad125c0522fb2bd52673de542fd4fd767c741e63');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 109, 1, 31, 32, 0, 'entry', 1, '{"command":"attack","action":{"attacker":"#1","target":"#2","weapon":"Disc"},"meta":{"at":"2027-01-01T07:31:02Z","by":"GM"},"rules_version":2,"events":2}', '6db6cbde40b91764ae616ca3e1825a9078886bf2304ff71b411d58b9375693e6');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 110, 1, 31, 32, 1, 'acted', 1, '{"who":"#1","weapon":"Disc"}', '1bd8fa3899e37971d46ec81bc03a26284c7a65d39f9feda08d202c33504c7260');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 111, 1, 31, 32, 2, 'owed.attack', 1, '{"cause":[31,1],"who":"#1","origin":31,"target_number":{"value":7,"terms":[{"value":7,"reason":"on the Action Table","rule":"M4","cell":"AV 7-8, OV 3-4"}]},"clash":{"av":{"value":8,"terms":[{"value":8,"reason":"AV","rule":"M1","whose":"#1"}]},"ev":{"value":10,"terms":[{"value":10,"reason":"EV","rule":"M1","whose":"#1"}]},"ov":{"value":4,"terms":[{"value":4,"reason":"DEX","rule":"M1","whose":"#2"}]},"rv":{"value":5,"terms":[{"value":5,"reason":"BODY","rule":"M1","whose":"#2"}]}},"attack":{"attacker":"#1","target":"#2","weapon":"Disc"}}', '2205f9ed1bdf1f887e36b089584ea74e1c1f3304cc1d8ffeb74e036ad6dc8183');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 112, 1, 33, 0, 0, 'entry', 1, '{"command":"roll","action":{"kind":"attack","who":"#1","origin":31,"index":[]},"rolls":[{"kind":"attack","who":"#1","dice":"2d10","count":2,"sum":3,"source":"typed"}],"meta":{"at":"2027-01-01T07:31:02Z","by":"GM"},"rules_version":2,"events":2}', 'aafc3b33d05f023cf0850a59ea66926280cd08118dc49dff8508e18d3ff58dbc');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 113, 1, 33, 0, 1, 'settled', 1, '{"cause":[31,1],"origin":31,"kind":"attack","who":"#1","how":"answered"}', '9612ad6921deb91d691201275860bf6bcfe6d678d259993b4bf953dfcdccc4ef');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 114, 1, 33, 0, 2, 'attack', 1, '{"cause":[31,1],"attacker":"#1","target":"#2","hit":false,"av":{"value":8,"terms":[{"value":8,"reason":"AV","rule":"M1","whose":"#1"}]},"ev":{"value":10,"terms":[{"value":10,"reason":"EV","rule":"M1","whose":"#1"}]},"ov":{"value":4,"terms":[{"value":4,"reason":"DEX","rule":"M1","whose":"#2"}]},"rv":{"value":5,"terms":[{"value":5,"reason":"BODY","rule":"M1","whose":"#2"}]},"roll":{"kind":"attack","who":"#1","dice":"2d10","count":2,"sum":3,"source":"typed"},"success_number":{"value":7,"terms":[{"value":7,"reason":"on the Action Table","rule":"M4","cell":"AV 7-8, OV 3-4"}]},"column_shifts":{"value":0},"raps":{"value":0},"weapon":"Disc"}', '1db5780fc87602c53421532ed582a71e38d7230f5b5442276bf9d95a97d1bc41');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 115, 1, 34, 0, 0, 'entry', 1, '{"command":"leave","action":{"who":"#2"},"meta":{"at":"2027-01-01T07:31:02Z","by":"GM"},"rules_version":2,"events":1}', '0f45579e72d0e35b7160d274d0973c6efa8e06b65ddc23f35751ef8b96128bcf');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 116, 1, 34, 0, 1, 'left', 1, '{"target":"#2"}', '1a8062ccb0f44642a504a7db0d18d978f8f44f3498112a773b5debfde0f97cfc');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 117, 1, 35, 0, 0, 'entry', 1, '{"command":"end","meta":{"at":"2027-01-01T07:31:02Z","by":"GM"},"rules_version":2,"events":1}', '20a6c0d091dfb92b3c7950b91f4d0a9a7b1aa35c704a1ee127347da976ec149c');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 118, 1, 35, 0, 1, 'fight_ended', 1, '{}', '7d5105cbc324408981f65a218c649ccfbf3d51d9a119c0641ddb4111cc83cfcf');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 119, 0, 7, 0, 0, 'character', 1, '{"meta":{"at":"2027-01-01T07:31:02Z","by":"GM"},"character":{"id":"#1","name":"Anvil","sheet":{"dex":6,"str":8,"body":7,"hero_points":50},"weapons":[{"name":"Disc","values":{"av":8,"ev":10,"ranged":true}}],"powers":[{"name":"Force Field","values":{"aps":3}}]}}', '0122d3fc76c6e47a992a5476a097392a535a6a4d44504a9bbf5002c56a29d560');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 120, 0, 8, 0, 0, 'character', 1, '{"meta":{"at":"2027-01-01T07:31:02Z","by":"GM"},"character":{"id":"#1","name":"Anvil","sheet":{"dex":6,"str":8,"body":7,"hero_points":50},"weapons":[{"name":"Disc","values":{"av":8,"ev":10,"ranged":true}}],"powers":[{"name":"Force Field","values":{"aps":3}},{"name":"Martial Artist","values":{"aps":9}}]}}', '03668f3c785f57fde5d1b126bafb73372051abcbd17d801f18968359c6e5034c');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 121, 0, 9, 0, 0, 'character', 1, '{"meta":{"at":"2027-01-01T07:31:02Z","by":"GM"},"character":{"id":"#1","name":"Anvil","sheet":{"dex":6,"str":8,"body":7,"hero_points":50},"weapons":[{"name":"Disc","values":{"av":8,"ev":10,"ranged":true}}],"powers":[{"name":"Force Field","values":{"aps":3}},{"name":"Martial Artist","values":{"aps":9}},{"name":"Bomb","values":{"aps":4,"reliability":3,"ammo":2}}]}}', 'ff1db6d9c6354210b8e00270609cf8ff6d3b3118dd6986d2ff3a15db4a1545f1');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 122, 0, 10, 0, 0, 'character', 1, '{"meta":{"at":"2027-01-01T07:31:02Z","by":"GM"},"character":{"id":"#2","name":"Thug","sheet":{"dex":4,"body":12,"mind":4,"spirit":4,"hero_points":50,"knockback_immune":true}}}', 'fda8fe35d169a0b68d6697313dbd62fa91a741bedf3f83c239187726aa342a14');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 123, 2, 1, 0, 0, 'entry', 1, '{"command":"start","action":{"entrants":[{"character":{"id":"#1","name":"Anvil","sheet":{"dex":6,"str":8,"body":7,"hero_points":50},"weapons":[{"name":"Disc","values":{"av":8,"ev":10,"ranged":true}}],"powers":[{"name":"Force Field","values":{"aps":3}},{"name":"Martial Artist","values":{"aps":9}},{"name":"Bomb","values":{"aps":4,"reliability":3,"ammo":2}}]},"pools":{"body":7,"mind":2,"spirit":2,"hero_points":50}},{"character":{"id":"#2","name":"Thug","sheet":{"dex":4,"body":12,"mind":4,"spirit":4,"hero_points":50,"knockback_immune":true}},"pools":{"body":12,"mind":4,"spirit":4,"hero_points":50}}],"reset":"fresh","name":"Roof","rules":{"rules_version":2,"column_shifts":"reach","late_double_ones":"fail","knockback":"on","knockback_at_zero":true,"knockback_needs_damage":true,"planned_knockback_cap":true,"chain_knockback":true,"collision_armor":true,"lethal_collisions":"always","lethal_fall_height":3,"stun_from_damage":false,"last_ditch_cost":1,"desperation_cost":15,"ricochet":"on","mooks":"at-zero","npc_dice":"ask"}},"meta":{"at":"2027-01-01T07:31:02Z","by":"GM"},"rules_version":2,"events":3}', '819cfcef41c93d857de23463b98c2cfea1833e521743e40f7e14c8ab84dbbf28');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 124, 2, 1, 0, 1, 'fight_started', 1, '{"name":"Roof","rules":{"rules_version":2,"column_shifts":"reach","late_double_ones":"fail","knockback":"on","knockback_at_zero":true,"knockback_needs_damage":true,"planned_knockback_cap":true,"chain_knockback":true,"collision_armor":true,"lethal_collisions":"always","lethal_fall_height":3,"stun_from_damage":false,"last_ditch_cost":1,"desperation_cost":15,"ricochet":"on","mooks":"at-zero","npc_dice":"ask"}}', '0fa7e7827b97ce7cb4acf129120dfbf31edac01e58aeae82539a68518f973ade');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 125, 2, 1, 0, 2, 'joined', 1, '{"character":{"id":"#1","name":"Anvil","sheet":{"dex":6,"str":8,"body":7,"hero_points":50},"weapons":[{"name":"Disc","values":{"av":8,"ev":10,"ranged":true}}],"powers":[{"name":"Force Field","values":{"aps":3}},{"name":"Martial Artist","values":{"aps":9}},{"name":"Bomb","values":{"aps":4,"reliability":3,"ammo":2}}]},"pools":{"body":7,"mind":2,"spirit":2,"hero_points":50}}', '848e039ae6e189da6d5fb095c37f0e7ca0c82ced3e350e4aea2a4215c2d7027a');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 126, 2, 1, 0, 3, 'joined', 1, '{"character":{"id":"#2","name":"Thug","sheet":{"dex":4,"body":12,"mind":4,"spirit":4,"hero_points":50,"knockback_immune":true}},"pools":{"body":12,"mind":4,"spirit":4,"hero_points":50}}', 'dc8da11bd488aa41f4e6252ba039bd17910ba68b8ac2bd676cbf5ffdb8438ae4');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 127, 2, 2, 0, 0, 'entry', 1, '{"command":"join","action":{"entrants":[{"character":{"id":"#2.1","name":"Thug1","sheet":{"dex":4,"body":12,"mind":4,"spirit":4,"hero_points":50,"knockback_immune":true}},"pools":{"body":12,"mind":4,"spirit":4,"hero_points":50}}]},"meta":{"at":"2027-01-01T07:31:02Z","by":"GM"},"rules_version":2,"events":1}', '25289bbbe83f7c6865982f02d1bc56db0e6be6f0bacc99b807a003680ad2b1f7');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 128, 2, 2, 0, 1, 'joined', 1, '{"character":{"id":"#2.1","name":"Thug1","sheet":{"dex":4,"body":12,"mind":4,"spirit":4,"hero_points":50,"knockback_immune":true}},"pools":{"body":12,"mind":4,"spirit":4,"hero_points":50}}', '0c251446f93567ebb16879c9bf85a4558d1d170c874da983271214ee6193066c');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 129, 2, 3, 0, 0, 'entry', 1, '{"command":"effect","action":{"name":"smoke","values":{"av":-1},"lasts":1},"meta":{"at":"2027-01-01T07:31:02Z","by":"GM"},"rules_version":2,"events":1}', 'b81d97ea2e01e7d5001e9b6f8903b6daa2d24f97a96024b2581cbbdbb8043c65');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 130, 2, 3, 0, 1, 'effect', 1, '{"effect":{"name":"smoke","keys":{"av":-1},"until":2,"is_on_the_scene":true}}', '95c1bb65b275f9948c79db3299221dd361aad1f4d134faaa5e499d82303430ac');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 131, 2, 4, 0, 0, 'entry', 1, '{"command":"power-on","action":{"who":"#1","power":"Force Field"},"meta":{"at":"2027-01-01T07:31:02Z","by":"GM"},"rules_version":2,"events":1}', '64abddeeaecb6fb2c536466c2f6ce8ce08869028ddfb28288f047dc60239187a');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 132, 2, 4, 0, 1, 'power', 1, '{"applies":["M15"],"target":"#1","power":"Force Field","on":true}', 'eb34affd86541d6cf640a4c174c34d23b8b5dd46a9fe7023d449a70cf899bf9f');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 133, 2, 5, 0, 0, 'entry', 1, '{"command":"power-use","action":{"who":"#1","power":"Martial Artist","role":"av"},"meta":{"at":"2027-01-01T07:31:02Z","by":"GM"},"rules_version":2,"events":1}', '492ab972646703bd2afc8e60413c0432f5c14aac7b24f6c9c1a730419ded123d');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 134, 2, 5, 0, 1, 'role', 1, '{"applies":["M16"],"target":"#1","power":"Martial Artist","role":"av"}', '79321e065b3dbf6e4cb7b16f276118696a7daa022cd2d3d6721fb38df2077510');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 135, 2, 6, 0, 0, 'entry', 1, '{"command":"move","action":{"who":"#1","height":20},"meta":{"at":"2027-01-01T07:31:02Z","by":"GM"},"rules_version":2,"events":1}', '557e13b1f99be7ac3d3feecd0ec3e976e69aeb56a30919e90c5fcd6823041fad');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 136, 2, 6, 0, 1, 'altitude', 1, '{"target":"#1","height":20}', '837c7bfc8aa610498313fc293e42c965ec7dd7740a792b72c94ee77a15f9571c');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 137, 2, 7, 0, 0, 'entry', 1, '{"command":"attack","action":{"attacker":"#1","target":"#2","weapon":"punch","maneuver":["charge"],"speed":9},"rolls":[{"kind":"attack","who":"#1","dice":"2d10","count":2,"sum":13,"source":"typed"}],"meta":{"at":"2027-01-01T07:31:02Z","by":"GM"},"rules_version":2,"events":7}', 'c4202fe72038448f425f10e3f587f420c0a54fd5373215981c07cc4deca00b3b');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 138, 2, 7, 0, 1, 'acted', 1, '{"who":"#1","weapon":"punch"}', '76e4cfda45d0c82f4d3d27f62bc3befc5c3d05b402c46df42b0139b7a48d0204');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 139, 2, 7, 0, 2, 'role_counted', 1, '{"cause":[7,1],"target":"#1","power":"Martial Artist","role":"av"}', 'fcc9ba99f1f040e42f60bcb1dc82c4ae2fda0784451d6adc3f9ece25229b07a5');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 158, 2, 10, 0, 1, 'phase', 1, '{"phase":3}', '3ccfae13112f364f4fd9dc6d55ede3fb790881217c3ac2651b49ac4cdd5ae1e1');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 159, 2, 10, 0, 2, 'acted', 1, '{"who":"#1","weapon":"Bomb"}', '0850d4185ec93c4d2d26583a2b55ebeb00e66a3b40b0a4c640565b0460556baf');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 160, 2, 10, 0, 3, 'rounds', 1, '{"cause":[10,2],"target":"#1","weapon":"Bomb","left":{"value":0,"terms":[{"value":1,"reason":"loaded","rule":"M17","whose":"#1"},{"op":"minus","value":1,"reason":"fired","rule":"M17"}]}}', '4f27f396f6b9388cbc7245ab50bf32e435789bc59a157efc51c82b14763a0b6a');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 140, 2, 7, 0, 3, 'attack', 1, '{"cause":[7,1],"attacker":"#1","target":"#2","hit":true,"av":{"value":8,"terms":[{"value":6,"reason":"DEX","rule":"M1","whose":"#1"},{"op":"becomes","value":9,"reason":"Martial Artist","rule":"M16","whose":"#1"},{"value":-1,"reason":"smoke","rule":"E1"}]},"ev":{"value":9,"terms":[{"value":9,"reason":"speed","rule":"M20","whose":"#1"}]},"ov":{"value":4,"terms":[{"value":4,"reason":"DEX","rule":"M1","whose":"#2"}]},"rv":{"value":12,"terms":[{"value":12,"reason":"BODY","rule":"M1","whose":"#2"}]},"roll":{"kind":"attack","who":"#1","dice":"2d10","count":2,"sum":13,"source":"typed"},"success_number":{"value":7,"terms":[{"value":7,"reason":"on the Action Table","rule":"M4","cell":"AV 7-8, OV 3-4"}]},"column_shifts":{"value":2,"terms":[{"value":2,"reason":"column shifts","rule":"M5","cell":"11, 13"}]},"raps":{"value":3,"terms":[{"value":3,"reason":"on the Result Table","rule":"M6","cell":"EV 9-10, RV 7-8"}]},"weapon":"punch"}', '83dac028fa6c991d7db06947d9a862a2ab2b3e39d61a3ea6bdb69e814aaafbac');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 141, 2, 7, 0, 4, 'damage', 1, '{"cause":[7,3],"target":"#2","pool":"body","amount":{"value":3,"terms":[{"value":3,"reason":"RAPs","rule":"M8"}]},"source":"direct","by":"#1","origin":7,"raps":3,"lethal":false}', 'db6dce9cd78a28283660066a61d9c338e632ea6fd785545e88bdf4efa9ec21c5');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 142, 2, 7, 0, 5, 'stood_firm', 1, '{"cause":[7,3],"target":"#2","distance":{"value":0,"terms":[{"value":2,"reason":"column shifts","rule":"K2"},{"op":"minus","value":2,"reason":"weight","rule":"K2","whose":"#2","default":true}]},"immune":true}', '1b0a2afa9c2b2c6cf8b19fe1df0b8edde6a2f80eda5ceda86a7f1b72f7443c31');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 143, 2, 7, 0, 6, 'recoil', 1, '{"cause":[7,3],"target":"#1","ev":{"value":9,"terms":[{"value":9,"reason":"speed","rule":"M20","whose":"#1"}]},"rv":{"value":10,"terms":[{"value":7,"reason":"BODY","rule":"M1","whose":"#1"},{"value":3,"reason":"Force Field","rule":"M15","whose":"#1"}]},"raps":{"value":2,"terms":[{"value":2,"reason":"on the Result Table","rule":"M6","cell":"EV 9-10, RV 9-10"}]}}', 'fe999e4e60136aacb735628abdc05b4630de2ada30b3605f6e39d9d22b680ee1');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 144, 2, 7, 0, 7, 'damage', 1, '{"cause":[7,6],"target":"#1","pool":"body","amount":{"value":2,"terms":[{"value":2,"reason":"RAPs","rule":"M20"}]},"source":"collision","origin":7,"raps":2,"lethal":false}', '0787527cb7732fbd38fa1d064cae2903accfa26f24d50f3d1b0985ce79114e4b');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 145, 2, 8, 0, 0, 'entry', 1, '{"command":"attack","action":{"attacker":"#1","target":"#2","weapon":"Bomb","near":{"#2.1":1}},"rolls":[{"kind":"attack","who":"#1","dice":"2d10","count":2,"sum":4,"source":"typed"}],"meta":{"at":"2027-01-01T07:31:02Z","by":"GM"},"rules_version":2,"events":8}', '66d919be1d3146c852efc9e942c31057d2bc701a39c7dfeaed86082dc530e09f');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 146, 2, 8, 0, 1, 'phase', 1, '{"phase":2}', 'b52bd6f396392d1c71997ccf3fc60e123e2aca80d255b4444e41ee6761ac7a0f');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 147, 2, 8, 0, 2, 'effect_ended', 1, '{"cause":[8,1],"applies":["E4"],"name":"smoke"}', 'b0459ad2694c6198a7b8bebd5e196d7f86c89f9dd6455339f045901e07b3caf2');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 148, 2, 8, 0, 3, 'acted', 1, '{"who":"#1","weapon":"Bomb"}', '1fa002c48bf62259d9a9270b2168bed32c93df29ebca194b6d2e8dcf8318aa4e');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 149, 2, 8, 0, 4, 'rounds', 1, '{"cause":[8,3],"target":"#1","weapon":"Bomb","left":{"value":1,"terms":[{"value":2,"reason":"loaded","rule":"M17","whose":"#1"},{"op":"minus","value":1,"reason":"fired","rule":"M17"}]}}', '84939587f6652a05113e79f3ffa4478a731ae8f938452929a7d5d2e8d55ae4ea');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 150, 2, 8, 0, 5, 'attack', 1, '{"cause":[8,3],"attacker":"#1","target":"#2","hit":false,"av":{"value":4,"terms":[{"value":4,"reason":"Bomb","rule":"M15","whose":"#1"}]},"ev":{"value":4,"terms":[{"value":4,"reason":"Bomb","rule":"M15","whose":"#1"}]},"ov":{"value":4,"terms":[{"value":4,"reason":"DEX","rule":"M1","whose":"#2"}]},"rv":{"value":12,"terms":[{"value":12,"reason":"BODY","rule":"M1","whose":"#2"}]},"roll":{"kind":"attack","who":"#1","dice":"2d10","count":2,"sum":4,"source":"typed"},"success_number":{"value":11,"terms":[{"value":11,"reason":"on the Action Table","rule":"M4","cell":"AV 3-4, OV 3-4"}]},"column_shifts":{"value":0},"raps":{"value":0},"weapon":"Bomb"}', '2c32302fed8054bf2962175cea0c8b3a02390dfc53ca3517a305eb21c6afba36');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 151, 2, 8, 0, 6, 'blast', 1, '{"cause":[8,3],"by":"#1","reach":2}', '1b7d1d689dfd77514952bdfb05978869531e60cfe46c2e2bf467ae611e24df94');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 152, 2, 8, 0, 7, 'caught', 1, '{"cause":[8,6],"target":"#2.1","distance":1}', 'deed50fa18bf06b84475184c345d09c306574c387a8ca6ddbe80f00d08adf05a');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 153, 2, 8, 0, 8, 'owed.blast', 1, '{"cause":[8,7],"who":"#1","index":[3],"origin":8,"target_number":{"value":13,"terms":[{"value":13,"reason":"on the Action Table","rule":"M4","cell":"AV 1-2, OV 3-4"}]},"clash":{"av":{"value":2,"terms":[{"value":4,"reason":"Bomb","rule":"M15","whose":"#1"},{"op":"minus","value":2,"reason":"for distance","rule":"M21"}]},"ev":{"value":2,"terms":[{"value":4,"reason":"Bomb","rule":"M15","whose":"#1"},{"op":"minus","value":2,"reason":"for distance","rule":"M21"}]},"ov":{"value":4,"terms":[{"value":4,"reason":"DEX","rule":"M1","whose":"#2.1"}]},"rv":{"value":12,"terms":[{"value":12,"reason":"BODY","rule":"M1","whose":"#2.1"}]}},"attack":{"attacker":"#1","target":"#2.1","weapon":"Bomb"},"name":"Thug1"}', 'b4381a6fc39c19baa717874a63a440baf1719e83f881268d15a2aa18df04b7bb');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 154, 2, 9, 0, 0, 'entry', 1, '{"command":"roll","action":{"kind":"attack","who":"#1","origin":8,"index":[3]},"rolls":[{"kind":"attack","who":"#1","index":[3],"dice":"2d10","count":2,"sum":4,"source":"typed"}],"meta":{"at":"2027-01-01T07:31:02Z","by":"GM"},"rules_version":2,"events":2}', '0fbfda9dd55c184ac42271e0627471dea505010fb4108b94de070ae49cf3bc5e');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 155, 2, 9, 0, 1, 'settled', 1, '{"cause":[8,7],"origin":8,"kind":"attack","who":"#1","index":[3],"how":"answered"}', '65e3cc236682bafbed7ec2fa47ca123be87af2d314d8214a7854d9f187de7f65');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 156, 2, 9, 0, 2, 'attack', 1, '{"cause":[8,7],"applies":["M21"],"attacker":"#1","target":"#2.1","hit":false,"av":{"value":2,"terms":[{"value":4,"reason":"Bomb","rule":"M15","whose":"#1"},{"op":"minus","value":2,"reason":"for distance","rule":"M21"}]},"ev":{"value":2,"terms":[{"value":4,"reason":"Bomb","rule":"M15","whose":"#1"},{"op":"minus","value":2,"reason":"for distance","rule":"M21"}]},"ov":{"value":4,"terms":[{"value":4,"reason":"DEX","rule":"M1","whose":"#2.1"}]},"rv":{"value":12,"terms":[{"value":12,"reason":"BODY","rule":"M1","whose":"#2.1"}]},"roll":{"kind":"attack","who":"#1","index":[3],"dice":"2d10","count":2,"sum":4,"source":"typed"},"success_number":{"value":13,"terms":[{"value":13,"reason":"on the Action Table","rule":"M4","cell":"AV 1-2, OV 3-4"}]},"column_shifts":{"value":0},"raps":{"value":0},"weapon":"Bomb"}', '7dde2035aa3d21068094892be6df5b356d6bf545e21738cab279f41c1e31dd27');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 157, 2, 10, 0, 0, 'entry', 1, '{"command":"attack","action":{"attacker":"#1","target":"#2","weapon":"Bomb"},"rolls":[{"kind":"attack","who":"#1","dice":"2d10","count":2,"sum":3,"source":"typed"}],"meta":{"at":"2027-01-01T07:31:02Z","by":"GM"},"rules_version":2,"events":5}', '3a5dcefcfb638ce9609b4976b13b6225d1f2f920e1b571d2416afaed3bb94487');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 161, 2, 10, 0, 4, 'jam', 1, '{"cause":[10,2],"who":"#1","weapon":"Bomb","roll":{"kind":"attack","who":"#1","dice":"2d10","count":2,"sum":3,"source":"typed"},"reliability":{"value":3,"terms":[{"value":3,"reason":"R#","rule":"M17","whose":"#1"}]}}', '72f9c0a58acd0832148f6059fd96d99ae27fd65441692ac3b8c97c36880d63bb');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 162, 2, 10, 0, 5, 'condition', 1, '{"cause":[10,4],"applies":["M17"],"target":"#1","condition":"weapon-broken","parts":["Bomb"]}', '621b5346d4ad37029af73278a840c289a4b9c1b3465e1843a4ccdc6adae252fe');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 163, 2, 11, 0, 0, 'entry', 1, '{"command":"act","action":{"who":"#1","maneuver":"push","weapon":"STR"},"meta":{"at":"2027-01-01T07:31:02Z","by":"GM"},"rules_version":2,"events":3}', 'c99d18ba6979da85120fafbcd68f0e16cfe74520f6079e8a0955e5d5014dff9d');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 164, 2, 11, 0, 1, 'phase', 1, '{"phase":4}', '2654adfb4e3574e08ece3b0ebfacef85ecf909b0b8bc5e36f5c748b0217ed969');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 165, 2, 11, 0, 2, 'acted', 1, '{"who":"#1","maneuver":"push"}', 'd04269e6d21a8eb080a92901f4b5ffa5aae0a2a1c2f944edfebb82f2675c63f8');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 166, 2, 11, 0, 3, 'owed.push', 1, '{"cause":[11,2],"who":"#1","origin":11,"target_number":{"value":11,"terms":[{"value":11,"reason":"on the Action Table","rule":"M4","cell":"AV 7-8, OV 7-8"}]},"clash":{"av":{"value":8,"terms":[{"value":8,"reason":"STR","rule":"M22","whose":"#1"}]},"ev":{"value":8,"terms":[{"value":8,"reason":"STR","rule":"M22","whose":"#1"}]},"ov":{"value":8,"terms":[{"value":8,"reason":"STR","rule":"M22","whose":"#1"}]},"rv":{"value":8,"terms":[{"value":8,"reason":"STR","rule":"M22","whose":"#1"}]}},"what":"STR"}', 'b6a65c11faf3ae2ddfde1eaa239174496fc0dcaadcfd264c8760ad239ce126b4');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 167, 2, 12, 0, 0, 'entry', 1, '{"command":"roll","action":{"kind":"push","who":"#1","origin":11,"index":[]},"rolls":[{"kind":"push","who":"#1","dice":"2d10","count":2,"sum":13,"source":"typed"}],"meta":{"at":"2027-01-01T07:31:02Z","by":"GM"},"rules_version":2,"events":2}', '4b67ab278e62e3373b4a7557bd0668993301c156ccc00813a6646b9703015d98');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 168, 2, 12, 0, 1, 'settled', 1, '{"cause":[11,2],"origin":11,"kind":"push","who":"#1","how":"answered"}', '8d7f73f82b3bc7f1531f4b5f764a8d49ccc5a4c313705aae4529413e1b3d2581');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 169, 2, 12, 0, 2, 'push', 1, '{"cause":[11,2],"av":{"value":8,"terms":[{"value":8,"reason":"STR","rule":"M22","whose":"#1"}]},"ev":{"value":8,"terms":[{"value":8,"reason":"STR","rule":"M22","whose":"#1"}]},"ov":{"value":8,"terms":[{"value":8,"reason":"STR","rule":"M22","whose":"#1"}]},"rv":{"value":8,"terms":[{"value":8,"reason":"STR","rule":"M22","whose":"#1"}]},"roll":{"kind":"push","who":"#1","dice":"2d10","count":2,"sum":13,"source":"typed"},"success_number":{"value":11,"terms":[{"value":11,"reason":"on the Action Table","rule":"M4","cell":"AV 7-8, OV 7-8"}]},"hit":true,"column_shifts":{"value":1,"terms":[{"value":1,"reason":"column shifts","rule":"M5","cell":"13"}]},"raps":{"value":3,"terms":[{"value":3,"reason":"on the Result Table","rule":"M6","cell":"EV 7-8, RV 5-6"}]},"who":"#1","what":"STR"}', '4b3974fb9985e5fd06d79962e402af121e437cc282870920a4779ea99b1dbf26');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 170, 2, 13, 0, 0, 'entry', 1, '{"command":"attack","action":{"attacker":"#1","target":"#2","weapon":"punch","maneuver":["grapple"]},"rolls":[{"kind":"attack","who":"#1","dice":"2d10","count":2,"sum":15,"source":"typed"}],"meta":{"at":"2027-01-01T07:31:02Z","by":"GM"},"rules_version":2,"events":7}', '97b83369994346109d327ff752b0826322bb15c268eb6e2e5f085811394d0aa8');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 171, 2, 13, 0, 1, 'phase', 1, '{"phase":5}', 'c5d071288ab4e04384314741a03aaf5470ff557e25ec573877e5e33d51afcbf7');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 172, 2, 13, 0, 2, 'acted', 1, '{"who":"#1","weapon":"punch"}', '884397623bd68a151e6f33026173fd35bc3578ec1afe93432d2681a46568e156');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 173, 2, 13, 0, 3, 'role_counted', 1, '{"cause":[13,2],"target":"#1","power":"Martial Artist","role":"av"}', '36814ccfb7c84a7e07c20324765d5021b1fc5b3be644fad6cc8f9a1f8a977a43');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 174, 2, 13, 0, 4, 'attack', 1, '{"cause":[13,2],"applies":["M19"],"attacker":"#1","target":"#2","hit":true,"av":{"value":9,"terms":[{"value":6,"reason":"DEX","rule":"M1","whose":"#1"},{"op":"becomes","value":9,"reason":"Martial Artist","rule":"M16","whose":"#1"}]},"ev":{"value":8,"terms":[{"value":8,"reason":"STR","rule":"M1","whose":"#1"}]},"ov":{"value":4,"terms":[{"value":4,"reason":"DEX","rule":"M1","whose":"#2"}]},"rv":{"value":12,"terms":[{"value":12,"reason":"BODY","rule":"M1","whose":"#2"}]},"roll":{"kind":"attack","who":"#1","dice":"2d10","count":2,"sum":15,"source":"typed"},"success_number":{"value":5,"terms":[{"value":5,"reason":"on the Action Table","rule":"M4","cell":"AV 9-10, OV 3-4"}]},"column_shifts":{"value":3,"terms":[{"value":3,"reason":"column shifts","rule":"M5","cell":"11, 13, 15"}]},"raps":{"value":3,"terms":[{"value":3,"reason":"on the Result Table","rule":"M6","cell":"EV 7-8, RV 5-6"}]},"weapon":"punch"}', 'aeacc9ed93deaff1e7ad7aaa6f02c820fa9878d4a25a4a52f74d371bb16ae8fc');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 175, 2, 13, 0, 5, 'damage', 1, '{"cause":[13,4],"target":"#2","pool":"body","amount":{"value":3,"terms":[{"value":3,"reason":"RAPs","rule":"M8"}]},"source":"direct","by":"#1","origin":13,"raps":3,"lethal":false}', 'd66c63c1b46018e1dd627b7e876f1a75ef9db14bbf78bb26ab49c0bbbe89c00f');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 176, 2, 13, 0, 6, 'mark', 1, '{"cause":[13,4],"target":"#1","mark":"holding","on":"#2"}', 'a88b9f78ae66b3f37e901507e8c29e872b29e8a9596f3a19664e1eb3673f767d');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 177, 2, 13, 0, 7, 'condition', 1, '{"cause":[13,4],"applies":["M19"],"target":"#2","condition":"grappled"}', '52ac976347675c6b791229941e69bd965ff546561dafd5d2cf098a0bdb06eac8');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 178, 2, 14, 0, 0, 'entry', 1, '{"command":"act","action":{"who":"#2","maneuver":"break-free","against":"#1"},"meta":{"at":"2027-01-01T07:31:02Z","by":"GM"},"rules_version":2,"events":2}', 'f420188e811c3e37bd555a816c86bb7e506b89bb0180f9521b5e0b850bf3d24f');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 179, 2, 14, 0, 1, 'acted', 1, '{"who":"#2","maneuver":"break-free"}', '12627014c800ec5562f75bc89e770a8006334011f8b31bf71fe6eeb89066071f');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 180, 2, 14, 0, 2, 'owed.break_free', 1, '{"cause":[14,1],"who":"#2","origin":14,"target_number":{"value":18,"terms":[{"value":18,"reason":"on the Action Table","rule":"M4","cell":"AV 1-2, OV 7-8"}]},"clash":{"av":{"value":2,"terms":[{"value":2,"reason":"STR","rule":"M19","whose":"#2","default":true}]},"ev":{"value":2,"terms":[{"value":2,"reason":"STR","rule":"M19","whose":"#2","default":true}]},"ov":{"value":8,"terms":[{"value":8,"reason":"STR","rule":"M19","whose":"#1"}]},"rv":{"value":8,"terms":[{"value":8,"reason":"STR","rule":"M19","whose":"#1"}]}},"against":"#1"}', '59d62c34b569016f45061b7f06312d95f45451b1a0b57cabd6a863a96d979753');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 181, 2, 15, 0, 0, 'entry', 1, '{"command":"roll","action":{"kind":"break-free","who":"#2","origin":14,"index":[]},"rolls":[{"kind":"break-free","who":"#2","dice":"2d10","count":2,"sum":4,"source":"typed"}],"meta":{"at":"2027-01-01T07:31:02Z","by":"GM"},"rules_version":2,"events":2}', '8b5d478c7d26f0e7490834cc355f3ddbdf724abafdec0a9e862877564cd868db');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 182, 2, 15, 0, 1, 'settled', 1, '{"cause":[14,1],"origin":14,"kind":"break-free","who":"#2","how":"answered"}', 'a2d0e26993a563bdafdb9b12c8668e3b5f2e8dc6855105c721b857f3baf33084');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 183, 2, 15, 0, 2, 'check', 1, '{"cause":[14,1],"applies":["M19"],"av":{"value":2,"terms":[{"value":2,"reason":"STR","rule":"M19","whose":"#2","default":true}]},"ev":{"value":2,"terms":[{"value":2,"reason":"STR","rule":"M19","whose":"#2","default":true}]},"ov":{"value":8,"terms":[{"value":8,"reason":"STR","rule":"M19","whose":"#1"}]},"rv":{"value":8,"terms":[{"value":8,"reason":"STR","rule":"M19","whose":"#1"}]},"roll":{"kind":"break-free","who":"#2","dice":"2d10","count":2,"sum":4,"source":"typed"},"success_number":{"value":18,"terms":[{"value":18,"reason":"on the Action Table","rule":"M4","cell":"AV 1-2, OV 7-8"}]},"hit":false,"column_shifts":{"value":0},"raps":{"value":0},"who":"#2","against":"#1"}', 'bf68150be3f6599197fb017a4db63b1af29462ea4c7d7c5d3a405d03b60b2eff');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 184, 0, 11, 0, 0, 'challenge', 1, '{"meta":{"at":"2027-01-01T07:31:02Z","by":"GM"},"fight":2,"entry":9,"reason":"that was a miss"}', '776c367001005eea87a735a013ab7e95cfe47b5adb5b97b7482fdf364502439b');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 185, 0, 12, 0, 0, 'verdict', 1, '{"meta":{"at":"2027-01-01T07:31:02Z","by":"GM"},"challenge":1,"outcome":"rejected","reason":"it was a hit"}', '99774fcfc1c393b4fbf48a92848c6fb0cc56ff041ddc9c4782159628a1166024');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 186, 0, 13, 0, 0, 'session_ended', 1, '{"meta":{"at":"2027-01-01T07:31:02Z","by":"GM"}}', '9bdb6afcc48f6ff8ca26704850f7f6182a9e9c9f7352f41428938a586c1d78f9');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 187, 0, 14, 0, 0, 'session_started', 1, '{"meta":{"at":"2027-01-01T07:31:02Z","by":"GM"},"name":"Second","date":"2026-03-14"}', '9a5e8dfc4102666af0a1bdbef5c0c7fe5f5594b7b0cf827adea204a252c93dd1');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 188, 0, 15, 0, 0, 'session_label', 1, '{"meta":{"at":"2027-01-01T07:31:02Z","by":"GM"},"name":"First","session":1}', 'e1e350d5c99353e00a2fa5b67eea7e70f9880fad0aa62137969cca8c9519a9ca');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 189, 0, 16, 0, 0, 'fight_label', 1, '{"meta":{"at":"2027-01-01T07:31:02Z","by":"GM"},"name":"Opening","date":"2026-03-07","fight":1}', '1cf008ee9e566aa868df38b56af8d4ae29e68d887c6ab0636eb7f5bbab28115e');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 190, 0, 17, 0, 0, 'request', 1, '{"meta":{"at":"2027-01-01T07:31:02Z","by":"GM","key":"once"}}', '04bffad92623e5615e5a8e336e3f4bd767e21019abbbac6e39fb61c407ee1732');
INSERT INTO public.events VALUES ('c8550174a7ed9f31', 191, 0, 18, 0, 0, 'character', 1, '{"meta":{"at":"2027-01-01T07:31:02Z","by":"GM"},"character":{"id":"#3","name":"Latecomer"}}', '49645704a29bb74ff35cb2977233bf6a2b97d3d9e245c69b6e43c71a6f4695f0');

INSERT INTO public.fights VALUES ('2ac3018ef8f16d67', 93, 2, 'Yard', false);
INSERT INTO public.fights VALUES ('2ac3018ef8f16d67', 179, 3, 'Cellar', false);
INSERT INTO public.fights VALUES ('2ac3018ef8f16d67', 10, 1, 'Opening', false);
INSERT INTO public.fights VALUES ('c8550174a7ed9f31', 124, 2, 'Roof', false);
INSERT INTO public.fights VALUES ('c8550174a7ed9f31', 7, 1, 'Opening', false);

INSERT INTO public.postings VALUES ('2ac3018ef8f16d67', true, '#2', 'hp', 1, 4, 13, 13, 4, 'damage', -9, 5, '{"source": "bounced", "weapon": "Bolt", "by": "Ada"}');
INSERT INTO public.postings VALUES ('2ac3018ef8f16d67', false, '#1', 'hp', 1, 0, 13, 13, 1, 'arrival', 0, 10, '{"full": 10}');
INSERT INTO public.postings VALUES ('2ac3018ef8f16d67', true, '#1', 'fp', 1, 6, 13, 13, 10, 'fight', -2, 8, '{}');
INSERT INTO public.postings VALUES ('2ac3018ef8f16d67', false, '#2', 'fp', 1, 3, 13, 13, 1, 'arrival', 0, 11, '{"full": 11}');
INSERT INTO public.postings VALUES ('2ac3018ef8f16d67', true, '#2', 'hp', 1, 8, 13, 13, 12, 'sheet', 1, 8, '{"terms": ["with the sheet"], "command": "change"}');
INSERT INTO public.postings VALUES ('2ac3018ef8f16d67', false, '#2', 'hp', 1, 2, 13, 13, 1, 'arrival', 0, 14, '{"full": 14}');
INSERT INTO public.postings VALUES ('2ac3018ef8f16d67', false, '#2', 'hp', 1, 4, 13, 13, 4, 'damage', -9, 5, '{"source": "bounced", "weapon": "Bolt", "by": "Ada"}');
INSERT INTO public.postings VALUES ('2ac3018ef8f16d67', true, '#1', 'hp', 1, 0, 13, 13, 1, 'arrival', 0, 10, '{"full": 10}');
INSERT INTO public.postings VALUES ('2ac3018ef8f16d67', false, '#1', 'fp', 1, 7, 13, 13, 11, 'award', 1, 9, '{}');
INSERT INTO public.postings VALUES ('2ac3018ef8f16d67', true, '#1', 'fp', 1, 1, 13, 13, 1, 'arrival', 0, 10, '{"full": 10}');
INSERT INTO public.postings VALUES ('2ac3018ef8f16d67', false, '#1', 'fp', 1, 1, 13, 13, 1, 'arrival', 0, 10, '{"full": 10}');
INSERT INTO public.postings VALUES ('2ac3018ef8f16d67', true, '#1', 'fp', 1, 7, 13, 13, 11, 'award', 1, 9, '{}');
INSERT INTO public.postings VALUES ('2ac3018ef8f16d67', true, '#2', 'hp', 1, 2, 13, 13, 1, 'arrival', 0, 14, '{"full": 14}');
INSERT INTO public.postings VALUES ('2ac3018ef8f16d67', true, '#2', 'hp', 1, 5, 13, 13, 9, 'healed', 2, 7, '{}');
INSERT INTO public.postings VALUES ('2ac3018ef8f16d67', false, '#2', 'hp', 1, 5, 13, 13, 9, 'healed', 2, 7, '{}');
INSERT INTO public.postings VALUES ('2ac3018ef8f16d67', false, '#1', 'fp', 1, 6, 13, 13, 10, 'fight', -2, 8, '{}');
INSERT INTO public.postings VALUES ('2ac3018ef8f16d67', true, '#2', 'fp', 1, 3, 13, 13, 1, 'arrival', 0, 11, '{"full": 11}');
INSERT INTO public.postings VALUES ('2ac3018ef8f16d67', false, '#2', 'hp', 1, 8, 13, 13, 12, 'sheet', 1, 8, '{"terms": ["with the sheet"], "command": "change"}');
INSERT INTO public.postings VALUES ('2ac3018ef8f16d67', false, '#1', 'fp', 2, 7, 97, 97, 15, 'fight', -10, 0, '{}');
INSERT INTO public.postings VALUES ('2ac3018ef8f16d67', false, '#3', 'hp', 2, 6, 97, 97, 12, 'damage', -1, 9, '{"source": "collision"}');
INSERT INTO public.postings VALUES ('2ac3018ef8f16d67', true, '#2', 'hp', 2, 2, 97, 97, 1, 'arrival', 0, 15, '{"full": 15, "reset": "fresh"}');
INSERT INTO public.postings VALUES ('2ac3018ef8f16d67', false, '#2', 'hp', 2, 2, 97, 97, 1, 'arrival', 0, 15, '{"full": 15, "reset": "fresh"}');
INSERT INTO public.postings VALUES ('2ac3018ef8f16d67', true, '#3', 'fp', 2, 5, 97, 97, 1, 'arrival', 0, 10, '{"full": 10, "reset": "fresh"}');
INSERT INTO public.postings VALUES ('2ac3018ef8f16d67', false, '#3', 'hp', 2, 4, 97, 97, 1, 'arrival', 0, 10, '{"full": 10, "reset": "fresh"}');
INSERT INTO public.postings VALUES ('2ac3018ef8f16d67', true, '#3', 'hp', 2, 4, 97, 97, 1, 'arrival', 0, 10, '{"full": 10, "reset": "fresh"}');
INSERT INTO public.postings VALUES ('2ac3018ef8f16d67', false, '#2', 'fp', 2, 3, 97, 97, 1, 'arrival', 0, 11, '{"full": 11, "reset": "fresh"}');
INSERT INTO public.postings VALUES ('2ac3018ef8f16d67', false, '#3', 'fp', 2, 5, 97, 97, 1, 'arrival', 0, 10, '{"full": 10, "reset": "fresh"}');
INSERT INTO public.postings VALUES ('2ac3018ef8f16d67', true, '#3', 'hp', 2, 6, 97, 97, 12, 'damage', -1, 9, '{"source": "collision"}');
INSERT INTO public.postings VALUES ('2ac3018ef8f16d67', false, '#1', 'fp', 2, 1, 97, 97, 1, 'arrival', 0, 10, '{"full": 10, "reset": "fresh"}');
INSERT INTO public.postings VALUES ('2ac3018ef8f16d67', true, '#2', 'fp', 2, 3, 97, 97, 1, 'arrival', 0, 11, '{"full": 11, "reset": "fresh"}');
INSERT INTO public.postings VALUES ('2ac3018ef8f16d67', true, '#1', 'fp', 2, 7, 97, 97, 15, 'fight', -10, 0, '{}');
INSERT INTO public.postings VALUES ('2ac3018ef8f16d67', false, '#1', 'hp', 2, 0, 97, 97, 1, 'arrival', 0, 10, '{"full": 10, "reset": "fresh"}');
INSERT INTO public.postings VALUES ('2ac3018ef8f16d67', true, '#1', 'fp', 2, 1, 97, 97, 1, 'arrival', 0, 10, '{"full": 10, "reset": "fresh"}');
INSERT INTO public.postings VALUES ('2ac3018ef8f16d67', true, '#1', 'hp', 2, 0, 97, 97, 1, 'arrival', 0, 10, '{"full": 10, "reset": "fresh"}');
INSERT INTO public.postings VALUES ('c8550174a7ed9f31', false, '#2', 'body', 1, 10, 9, 9, 8, 'healed', 2, 2, '{}');
INSERT INTO public.postings VALUES ('c8550174a7ed9f31', false, '#1', 'hero_points', 1, 12, 9, 9, 10, 'award', 1, 49, '{}');
INSERT INTO public.postings VALUES ('c8550174a7ed9f31', true, '#1', 'body', 1, 0, 9, 9, 1, 'arrival', 0, 7, '{"full": 7}');
INSERT INTO public.postings VALUES ('c8550174a7ed9f31', true, '#1', 'hero_points', 1, 11, 9, 9, 9, 'fight', -2, 48, '{}');
INSERT INTO public.postings VALUES ('c8550174a7ed9f31', true, '#2', 'mind', 1, 13, 9, 9, 11, 'sheet', 1, 4, '{"terms": ["with the sheet"], "command": "change"}');
INSERT INTO public.postings VALUES ('c8550174a7ed9f31', true, '#2', 'body', 1, 14, 9, 9, 12, 'ruling', 2, 4, '{"reason": "smelling salts"}');
INSERT INTO public.postings VALUES ('c8550174a7ed9f31', false, '#1', 'spirit', 1, 2, 9, 9, 1, 'arrival', 0, 2, '{"full": 2}');
INSERT INTO public.postings VALUES ('c8550174a7ed9f31', false, '#2', 'body', 1, 14, 9, 9, 12, 'ruling', 2, 4, '{"reason": "smelling salts"}');
INSERT INTO public.postings VALUES ('c8550174a7ed9f31', false, '#2', 'spirit', 1, 6, 9, 9, 1, 'arrival', 0, 4, '{"full": 4}');
INSERT INTO public.postings VALUES ('c8550174a7ed9f31', true, '#2', 'spirit', 1, 6, 9, 9, 1, 'arrival', 0, 4, '{"full": 4}');
INSERT INTO public.postings VALUES ('c8550174a7ed9f31', false, '#2', 'body', 1, 4, 9, 9, 1, 'arrival', 0, 5, '{"full": 5}');
INSERT INTO public.postings VALUES ('c8550174a7ed9f31', false, '#1', 'body', 1, 0, 9, 9, 1, 'arrival', 0, 7, '{"full": 7}');
INSERT INTO public.postings VALUES ('c8550174a7ed9f31', false, '#2', 'hero_points', 1, 7, 9, 9, 1, 'arrival', 0, 50, '{"full": 50}');
INSERT INTO public.postings VALUES ('c8550174a7ed9f31', true, '#2', 'body', 1, 16, 9, 9, 29, 'healed', 1, 5, '{"terms": ["RAPs", "lost"], "command": "roll"}');
INSERT INTO public.postings VALUES ('c8550174a7ed9f31', false, '#2', 'mind', 1, 5, 9, 9, 1, 'arrival', 0, 3, '{"full": 3}');
INSERT INTO public.postings VALUES ('c8550174a7ed9f31', true, '#1', 'hero_points', 1, 12, 9, 9, 10, 'award', 1, 49, '{}');
INSERT INTO public.postings VALUES ('c8550174a7ed9f31', true, '#1', 'hero_points', 1, 3, 9, 9, 1, 'arrival', 0, 50, '{"full": 50}');
INSERT INTO public.postings VALUES ('c8550174a7ed9f31', false, '#2', 'hero_points', 1, 15, 9, 9, 28, 'fight', -15, 34, '{"terms": ["in desperation"], "command": "recover"}');
INSERT INTO public.postings VALUES ('c8550174a7ed9f31', false, '#1', 'hero_points', 1, 3, 9, 9, 1, 'arrival', 0, 50, '{"full": 50}');
INSERT INTO public.postings VALUES ('c8550174a7ed9f31', false, '#2', 'mind', 1, 13, 9, 9, 11, 'sheet', 1, 4, '{"terms": ["with the sheet"], "command": "change"}');
INSERT INTO public.postings VALUES ('c8550174a7ed9f31', true, '#2', 'mind', 1, 5, 9, 9, 1, 'arrival', 0, 3, '{"full": 3}');
INSERT INTO public.postings VALUES ('c8550174a7ed9f31', true, '#2', 'hero_points', 1, 15, 9, 9, 28, 'fight', -15, 34, '{"terms": ["in desperation"], "command": "recover"}');
INSERT INTO public.postings VALUES ('c8550174a7ed9f31', false, '#2', 'body', 1, 8, 9, 9, 6, 'damage', -5, 0, '{"source": "direct", "weapon": "Disc", "by": "Anvil"}');
INSERT INTO public.postings VALUES ('c8550174a7ed9f31', false, '#2', 'body', 1, 16, 9, 9, 29, 'healed', 1, 5, '{"terms": ["RAPs", "lost"], "command": "roll"}');
INSERT INTO public.postings VALUES ('c8550174a7ed9f31', true, '#2', 'body', 1, 4, 9, 9, 1, 'arrival', 0, 5, '{"full": 5}');
INSERT INTO public.postings VALUES ('c8550174a7ed9f31', false, '#2', 'hero_points', 1, 9, 9, 9, 7, 'fight', -1, 49, '{"terms": ["on a Last Ditch Defense"], "command": "last-ditch", "weapon": "Disc", "by": "Anvil"}');
INSERT INTO public.postings VALUES ('c8550174a7ed9f31', true, '#1', 'mind', 1, 1, 9, 9, 1, 'arrival', 0, 2, '{"full": 2}');
INSERT INTO public.postings VALUES ('c8550174a7ed9f31', true, '#1', 'spirit', 1, 2, 9, 9, 1, 'arrival', 0, 2, '{"full": 2}');
INSERT INTO public.postings VALUES ('c8550174a7ed9f31', false, '#1', 'hero_points', 1, 11, 9, 9, 9, 'fight', -2, 48, '{}');
INSERT INTO public.postings VALUES ('c8550174a7ed9f31', false, '#1', 'mind', 1, 1, 9, 9, 1, 'arrival', 0, 2, '{"full": 2}');
INSERT INTO public.postings VALUES ('c8550174a7ed9f31', true, '#2', 'hero_points', 1, 9, 9, 9, 7, 'fight', -1, 49, '{"terms": ["on a Last Ditch Defense"], "command": "last-ditch", "weapon": "Disc", "by": "Anvil"}');
INSERT INTO public.postings VALUES ('c8550174a7ed9f31', true, '#2', 'body', 1, 10, 9, 9, 8, 'healed', 2, 2, '{}');
INSERT INTO public.postings VALUES ('c8550174a7ed9f31', true, '#2', 'body', 1, 8, 9, 9, 6, 'damage', -5, 0, '{"source": "direct", "weapon": "Disc", "by": "Anvil"}');
INSERT INTO public.postings VALUES ('c8550174a7ed9f31', true, '#2', 'hero_points', 1, 7, 9, 9, 1, 'arrival', 0, 50, '{"full": 50}');

INSERT INTO public.requests VALUES ('2ac3018ef8f16d67', 312, 'once', 0, 17);
INSERT INTO public.requests VALUES ('c8550174a7ed9f31', 190, 'once', 0, 17);

INSERT INTO public.stints VALUES ('2ac3018ef8f16d67', 1, 13, 1, '2027-01-01T07:31:01Z', '2027-01-01T07:31:01Z', false);
INSERT INTO public.stints VALUES ('2ac3018ef8f16d67', 2, 97, 1, '2027-01-01T07:31:01Z', '2027-01-01T07:31:01Z', false);
INSERT INTO public.stints VALUES ('c8550174a7ed9f31', 1, 9, 1, '2027-01-01T07:31:02Z', '2027-01-01T07:31:02Z', false);

INSERT INTO public.summaries VALUES ('2ac3018ef8f16d67', 1, false, 90, '2027-01-01T07:31:01Z', true, '{"rounds":2,"sides":[{"name":"heroes","size":2,"left":1}]}', '{"rounds":2,"sides":[{"name":"heroes","size":2,"left":1}]}');
INSERT INTO public.summaries VALUES ('2ac3018ef8f16d67', 2, false, 177, '2027-01-01T07:31:01Z', true, '{"rounds":3,"sides":[{"name":"heroes","size":3}]}', '{"rounds":3,"sides":[{"name":"heroes","size":3}]}');
INSERT INTO public.summaries VALUES ('c8550174a7ed9f31', 1, false, 118, '2027-01-01T07:31:02Z', true, '{"rounds":5,"sides":[{"name":"heroes","size":2,"left":1}]}', '{"rounds":5,"sides":[{"name":"heroes","size":2,"left":1}]}');

INSERT INTO public.tallies VALUES ('2ac3018ef8f16d67', 1, 13, false, '#1', 'spent', 'fp', 2, NULL);
INSERT INTO public.tallies VALUES ('2ac3018ef8f16d67', 1, 13, true, '#1', 'dealt_to', '#2', 9, NULL);
INSERT INTO public.tallies VALUES ('2ac3018ef8f16d67', 1, 13, false, '#1', 'dealt_with', 'Bolt', 9, NULL);
INSERT INTO public.tallies VALUES ('2ac3018ef8f16d67', 1, 13, false, '#1', 'hits', 'Bolt', 1, NULL);
INSERT INTO public.tallies VALUES ('2ac3018ef8f16d67', 1, 13, true, '#2', 'taken_with', 'Bolt', 9, NULL);
INSERT INTO public.tallies VALUES ('2ac3018ef8f16d67', 1, 13, false, '#2', 'fights', '', 1, NULL);
INSERT INTO public.tallies VALUES ('2ac3018ef8f16d67', 1, 13, false, '#1', 'longest_knockback', '', 2, 4);
INSERT INTO public.tallies VALUES ('2ac3018ef8f16d67', 1, 13, true, '#2', 'longest_flight', '', 2, 4);
INSERT INTO public.tallies VALUES ('2ac3018ef8f16d67', 1, 13, false, '#1', 'dealt', 'bounced', 9, NULL);
INSERT INTO public.tallies VALUES ('2ac3018ef8f16d67', 1, 13, false, '#1', 'attacks', 'Bolt', 2, NULL);
INSERT INTO public.tallies VALUES ('2ac3018ef8f16d67', 1, 13, true, '#2', 'taken_from', '#1', 9, NULL);
INSERT INTO public.tallies VALUES ('2ac3018ef8f16d67', 1, 13, true, '#2', 'taken', 'bounced', 9, NULL);
INSERT INTO public.tallies VALUES ('2ac3018ef8f16d67', 1, 13, true, '#1', 'dealt_with', 'Bolt', 9, NULL);
INSERT INTO public.tallies VALUES ('2ac3018ef8f16d67', 1, 13, false, '#2', 'taken', 'bounced', 9, NULL);
INSERT INTO public.tallies VALUES ('2ac3018ef8f16d67', 1, 13, true, '#1', 'spent', 'fp', 2, NULL);
INSERT INTO public.tallies VALUES ('2ac3018ef8f16d67', 1, 13, true, '#1', 'hits', 'Bolt', 1, NULL);
INSERT INTO public.tallies VALUES ('2ac3018ef8f16d67', 1, 13, false, '#1', 'dealt_to', '#2', 9, NULL);
INSERT INTO public.tallies VALUES ('2ac3018ef8f16d67', 1, 13, false, '#1', 'fights', '', 1, NULL);
INSERT INTO public.tallies VALUES ('2ac3018ef8f16d67', 1, 13, false, '#2', 'longest_flight', '', 2, 4);
INSERT INTO public.tallies VALUES ('2ac3018ef8f16d67', 1, 13, false, '#2', 'taken_with', 'Bolt', 9, NULL);
INSERT INTO public.tallies VALUES ('2ac3018ef8f16d67', 1, 13, false, '#2', 'taken_from', '#1', 9, NULL);
INSERT INTO public.tallies VALUES ('2ac3018ef8f16d67', 1, 13, true, '#1', 'longest_knockback', '', 2, 4);
INSERT INTO public.tallies VALUES ('2ac3018ef8f16d67', 1, 13, true, '#2', 'fights', '', 1, NULL);
INSERT INTO public.tallies VALUES ('2ac3018ef8f16d67', 1, 13, true, '#1', 'dealt', 'bounced', 9, NULL);
INSERT INTO public.tallies VALUES ('2ac3018ef8f16d67', 1, 13, true, '#1', 'attacks', 'Bolt', 2, NULL);
INSERT INTO public.tallies VALUES ('2ac3018ef8f16d67', 1, 13, true, '#1', 'fights', '', 1, NULL);
INSERT INTO public.tallies VALUES ('2ac3018ef8f16d67', 2, 97, false, '#1', 'hits', 'Grenade', 1, NULL);
INSERT INTO public.tallies VALUES ('2ac3018ef8f16d67', 2, 97, false, '#3', 'fights', '', 1, NULL);
INSERT INTO public.tallies VALUES ('2ac3018ef8f16d67', 2, 97, false, '#2', 'attacks', '', 1, NULL);
INSERT INTO public.tallies VALUES ('2ac3018ef8f16d67', 2, 97, true, '#3', 'taken', 'collision', 1, NULL);
INSERT INTO public.tallies VALUES ('2ac3018ef8f16d67', 2, 97, true, '#2', 'hits', '', 1, NULL);
INSERT INTO public.tallies VALUES ('2ac3018ef8f16d67', 2, 97, true, '#3', 'hits', '', 1, NULL);
INSERT INTO public.tallies VALUES ('2ac3018ef8f16d67', 2, 97, true, '#1', 'fights', '', 1, NULL);
INSERT INTO public.tallies VALUES ('2ac3018ef8f16d67', 2, 97, true, '#1', 'hits', 'Dart', 1, NULL);
INSERT INTO public.tallies VALUES ('2ac3018ef8f16d67', 2, 97, true, '#2', 'fights', '', 1, NULL);
INSERT INTO public.tallies VALUES ('2ac3018ef8f16d67', 2, 97, false, '#1', 'hits', 'Dart', 1, NULL);
INSERT INTO public.tallies VALUES ('2ac3018ef8f16d67', 2, 97, false, '#3', 'hits', '', 1, NULL);
INSERT INTO public.tallies VALUES ('2ac3018ef8f16d67', 2, 97, false, '#1', 'spent', 'fp', 10, NULL);
INSERT INTO public.tallies VALUES ('2ac3018ef8f16d67', 2, 97, true, '#3', 'fights', '', 1, NULL);
INSERT INTO public.tallies VALUES ('2ac3018ef8f16d67', 2, 97, false, '#2', 'hits', '', 1, NULL);
INSERT INTO public.tallies VALUES ('2ac3018ef8f16d67', 2, 97, true, '#3', 'attacks', '', 1, NULL);
INSERT INTO public.tallies VALUES ('2ac3018ef8f16d67', 2, 97, true, '#2', 'attacks', '', 1, NULL);
INSERT INTO public.tallies VALUES ('2ac3018ef8f16d67', 2, 97, true, '#1', 'attacks', 'Dart', 1, NULL);
INSERT INTO public.tallies VALUES ('2ac3018ef8f16d67', 2, 97, true, '#1', 'attacks', 'Grenade', 1, NULL);
INSERT INTO public.tallies VALUES ('2ac3018ef8f16d67', 2, 97, false, '#2', 'fights', '', 1, NULL);
INSERT INTO public.tallies VALUES ('2ac3018ef8f16d67', 2, 97, true, '#1', 'hits', 'Grenade', 1, NULL);
INSERT INTO public.tallies VALUES ('2ac3018ef8f16d67', 2, 97, false, '#1', 'attacks', 'Dart', 1, NULL);
INSERT INTO public.tallies VALUES ('2ac3018ef8f16d67', 2, 97, false, '#1', 'fights', '', 1, NULL);
INSERT INTO public.tallies VALUES ('2ac3018ef8f16d67', 2, 97, false, '#1', 'attacks', 'Grenade', 1, NULL);
INSERT INTO public.tallies VALUES ('2ac3018ef8f16d67', 2, 97, false, '#3', 'taken', 'collision', 1, NULL);
INSERT INTO public.tallies VALUES ('2ac3018ef8f16d67', 2, 97, true, '#1', 'spent', 'fp', 10, NULL);
INSERT INTO public.tallies VALUES ('2ac3018ef8f16d67', 2, 97, false, '#3', 'attacks', '', 1, NULL);
INSERT INTO public.tallies VALUES ('c8550174a7ed9f31', 1, 9, false, '#1', 'knockouts', '', 1, NULL);
INSERT INTO public.tallies VALUES ('c8550174a7ed9f31', 1, 9, false, '#2', 'spent', 'hero_points', 16, NULL);
INSERT INTO public.tallies VALUES ('c8550174a7ed9f31', 1, 9, true, '#1', 'dealt', 'direct', 5, NULL);
INSERT INTO public.tallies VALUES ('c8550174a7ed9f31', 1, 9, true, '#1', 'dealt_with', 'Disc', 5, NULL);
INSERT INTO public.tallies VALUES ('c8550174a7ed9f31', 1, 9, true, '#2', 'spent', 'hero_points', 16, NULL);
INSERT INTO public.tallies VALUES ('c8550174a7ed9f31', 1, 9, true, '#1', 'knockouts', '', 1, NULL);
INSERT INTO public.tallies VALUES ('c8550174a7ed9f31', 1, 9, true, '#2', 'taken_with', 'Disc', 5, NULL);
INSERT INTO public.tallies VALUES ('c8550174a7ed9f31', 1, 9, true, '#2', 'fights', '', 1, NULL);
INSERT INTO public.tallies VALUES ('c8550174a7ed9f31', 1, 9, false, '#1', 'longest_knockback', '', 5, 2);
INSERT INTO public.tallies VALUES ('c8550174a7ed9f31', 1, 9, true, '#1', 'dealt_to', '#2', 5, NULL);
INSERT INTO public.tallies VALUES ('c8550174a7ed9f31', 1, 9, true, '#1', 'spent', 'hero_points', 2, NULL);
INSERT INTO public.tallies VALUES ('c8550174a7ed9f31', 1, 9, false, '#2', 'fights', '', 1, NULL);
INSERT INTO public.tallies VALUES ('c8550174a7ed9f31', 1, 9, false, '#2', 'knocked_out', '', 1, NULL);
INSERT INTO public.tallies VALUES ('c8550174a7ed9f31', 1, 9, true, '#2', 'taken', 'direct', 5, NULL);
INSERT INTO public.tallies VALUES ('c8550174a7ed9f31', 1, 9, true, '#2', 'longest_flight', '', 5, 2);
INSERT INTO public.tallies VALUES ('c8550174a7ed9f31', 1, 9, false, '#2', 'times_stunned', '', 2, NULL);
INSERT INTO public.tallies VALUES ('c8550174a7ed9f31', 1, 9, false, '#2', 'taken_with', 'Disc', 5, NULL);
INSERT INTO public.tallies VALUES ('c8550174a7ed9f31', 1, 9, false, '#2', 'taken_from', '#1', 5, NULL);
INSERT INTO public.tallies VALUES ('c8550174a7ed9f31', 1, 9, true, '#1', 'hits', 'Disc', 2, NULL);
INSERT INTO public.tallies VALUES ('c8550174a7ed9f31', 1, 9, false, '#2', 'longest_flight', '', 5, 2);
INSERT INTO public.tallies VALUES ('c8550174a7ed9f31', 1, 9, false, '#1', 'fights', '', 1, NULL);
INSERT INTO public.tallies VALUES ('c8550174a7ed9f31', 1, 9, true, '#1', 'fights', '', 1, NULL);
INSERT INTO public.tallies VALUES ('c8550174a7ed9f31', 1, 9, false, '#1', 'hits', 'Disc', 2, NULL);
INSERT INTO public.tallies VALUES ('c8550174a7ed9f31', 1, 9, true, '#2', 'times_stunned', '', 2, NULL);
INSERT INTO public.tallies VALUES ('c8550174a7ed9f31', 1, 9, true, '#1', 'attacks', 'Disc', 3, NULL);
INSERT INTO public.tallies VALUES ('c8550174a7ed9f31', 1, 9, true, '#2', 'knocked_out', '', 1, NULL);
INSERT INTO public.tallies VALUES ('c8550174a7ed9f31', 1, 9, false, '#2', 'taken', 'direct', 5, NULL);
INSERT INTO public.tallies VALUES ('c8550174a7ed9f31', 1, 9, false, '#1', 'dealt_to', '#2', 5, NULL);
INSERT INTO public.tallies VALUES ('c8550174a7ed9f31', 1, 9, false, '#1', 'spent', 'hero_points', 2, NULL);
INSERT INTO public.tallies VALUES ('c8550174a7ed9f31', 1, 9, false, '#1', 'dealt_with', 'Disc', 5, NULL);
INSERT INTO public.tallies VALUES ('c8550174a7ed9f31', 1, 9, false, '#1', 'dealt', 'direct', 5, NULL);
INSERT INTO public.tallies VALUES ('c8550174a7ed9f31', 1, 9, false, '#1', 'attacks', 'Disc', 3, NULL);
INSERT INTO public.tallies VALUES ('c8550174a7ed9f31', 1, 9, true, '#2', 'taken_from', '#1', 5, NULL);
INSERT INTO public.tallies VALUES ('c8550174a7ed9f31', 1, 9, true, '#1', 'longest_knockback', '', 5, 2);

ALTER TABLE ONLY public.alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);

ALTER TABLE ONLY public.appearances
    ADD CONSTRAINT appearances_pkey PRIMARY KEY (campaign, who, seq);

ALTER TABLE ONLY public.campaigns
    ADD CONSTRAINT campaigns_pkey PRIMARY KEY (campaign);

ALTER TABLE ONLY public.departures
    ADD CONSTRAINT departures_pkey PRIMARY KEY (campaign, who, fight);

ALTER TABLE ONLY public.events
    ADD CONSTRAINT events_pkey PRIMARY KEY (campaign, seq);

ALTER TABLE ONLY public.fights
    ADD CONSTRAINT fights_pkey PRIMARY KEY (campaign, fight);

ALTER TABLE ONLY public.postings
    ADD CONSTRAINT postings_pkey PRIMARY KEY (campaign, players, who, pool, fight, place);

ALTER TABLE ONLY public.requests
    ADD CONSTRAINT requests_pkey PRIMARY KEY (campaign, key, seq);

ALTER TABLE ONLY public.seats
    ADD CONSTRAINT seats_pkey PRIMARY KEY (digest, who);

ALTER TABLE ONLY public.stints
    ADD CONSTRAINT stints_pkey PRIMARY KEY (campaign, fight, seq);

ALTER TABLE ONLY public.summaries
    ADD CONSTRAINT summaries_pkey PRIMARY KEY (campaign, fight);

ALTER TABLE ONLY public.tallies
    ADD CONSTRAINT tallies_pkey PRIMARY KEY (campaign, fight, stint, players, who, measure, about);

ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_pkey PRIMARY KEY (digest);

CREATE INDEX departures_by_fight ON public.departures USING btree (campaign, fight);

CREATE INDEX events_by_fight ON public.events USING btree (campaign, fight, seq);

CREATE INDEX postings_by_fight ON public.postings USING btree (campaign, fight);

CREATE INDEX tallies_by_kind ON public.tallies USING btree (campaign, players, measure, who, about, fight, stint, amount);

CREATE TRIGGER events_no_delete BEFORE DELETE ON public.events FOR EACH STATEMENT EXECUTE FUNCTION public.combatlog_refuse();

ALTER TABLE public.events ENABLE ALWAYS TRIGGER events_no_delete;

CREATE TRIGGER events_no_truncate BEFORE TRUNCATE ON public.events FOR EACH STATEMENT EXECUTE FUNCTION public.combatlog_refuse();

ALTER TABLE public.events ENABLE ALWAYS TRIGGER events_no_truncate;

CREATE TRIGGER events_no_update BEFORE UPDATE ON public.events FOR EACH STATEMENT EXECUTE FUNCTION public.combatlog_refuse();

ALTER TABLE public.events ENABLE ALWAYS TRIGGER events_no_update;
