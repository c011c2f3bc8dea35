// Real pages that SiteBridge is not tuned on. They show whether its figures hold elsewhere, so do not profile on them.
import { fromDebian, fromNpm } from './packages';
import type { BenchPage } from './serve';

export const HELD_OUT_PAGES: BenchPage[] = [
  {
    name: 'slides',
    ...fromNpm('reveal.js', '/demo.html'),
    firstWords: 'Created by',
    lastWords: 'Hakim El Hattab',
  },
  {
    name: 'inbox',
    ...fromNpm('gentelella/dist', '/production/inbox.html'),
    firstWords: 'Mark all read',
    lastWords: 'free admin dashboard template',
  },
  {
    name: 'japanese-book',
    ...fromDebian('debian-reference-ja', '/usr/share/debian-reference', 'DEBIAN_REFERENCE', '/ch04.ja.html'),
    firstWords: '認証とアクセスの制御',
    lastWords: 'introductory document',
  },
  {
    name: 'git-log',
    ...fromDebian('git-doc', '/usr/share/doc/git-doc', 'GIT_DOCS', '/git-log.html'),
    firstWords: 'Show commit logs',
    lastWords: 'Last updated',
  },
  {
    name: 'sqlite',
    ...fromDebian('sqlite3-doc', '/usr/share/doc/sqlite3', 'SQLITE_DOCS', '/lang_createtable.html'),
    firstWords: 'Choose any three',
    lastWords: 'This page last modified on',
  },
];
