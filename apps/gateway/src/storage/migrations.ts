/** A database's `user_version` is the number of these that it has had. Add to the end; never edit a released one. */
export const MIGRATIONS: readonly string[] = [
  `
  create table browsers (
    id text primary key,
    name text not null,
    key text not null,
    managed integer not null,
    createdAt integer not null
  ) strict;

  create table sites (
    id text primary key,
    name text not null,
    url text not null,
    origins text not null,
    browserId text references browsers on delete set null,
    listed integer not null,
    ready integer not null,
    createdAt integer not null
  ) strict;

  create table connections (
    id text primary key,
    name text not null,
    token text not null unique,
    createdAt integer not null
  ) strict;

  create table connectionSites (
    connectionId text not null references connections on delete cascade,
    siteId text not null references sites on delete cascade,
    first integer not null,
    primary key (connectionId, siteId)
  ) strict;

  -- No foreign keys: the record outlives the site and the connection.
  create table journal (
    id text primary key,
    at integer not null,
    siteId text not null,
    connectionId text,
    browserId text not null,
    client text,
    tool text not null,
    effect text,
    decision text not null,
    state text not null,
    errorCode text,
    expiresAt integer
  ) strict;
  `,
  `alter table sites add column toolsets text not null default '[]';`,
  `
  alter table sites add column enabledTools text not null default '[]';

  create table siteTools (
    siteId text not null references sites on delete cascade,
    key text not null,
    content text not null,
    hash text not null,
    edited integer not null,
    pinned integer not null,
    primary key (siteId, key)
  ) strict;

  create table discoveries (
    siteId text primary key references sites on delete cascade,
    notes text not null,
    removed text not null
  ) strict;
  `,
];
