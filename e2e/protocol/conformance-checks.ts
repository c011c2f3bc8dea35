// Every check of the conformance suites is either named here as one that must pass, or excused with its reason.

export interface ConformanceRun {
  /** The package in conformance-suite/. */
  readonly suite: string;
  readonly revision: string;
  /** By scenario. */
  readonly passes: Record<string, string[]>;
}

const WIRE = 'wire-schema-valid';
const REBINDING = ['localhost-host-rebinding-rejected', 'localhost-host-valid-accepted'];
const STREAMS = ['server-accepts-multiple-post-streams'];
const prefixed = (prefix: string, ids: string[]) => ids.map((id) => `${prefix}-${id}`);

export const RUNS: ConformanceRun[] = [
  {
    suite: 'conformance-2025',
    revision: '2025-11-25',
    passes: {
      'server-initialize': ['server-initialize'],
      ping: ['ping'],
      'tools-list': ['tools-list'],
      'server-sse-multiple-streams': STREAMS,
      'dns-rebinding-protection': REBINDING,
    },
  },
  {
    suite: 'conformance-2026',
    revision: '2025-11-25',
    passes: {
      'server-initialize': ['server-initialize', 'server-session-id-visible-ascii', WIRE],
      'server-session-lifecycle': prefixed('server-session', [
        'initialized-accepted',
        'delete-accepted',
        'terminated-returns-404',
      ]),
      ping: ['ping', WIRE],
      'tools-list': ['tools-list', 'tools-name-format', WIRE],
      'server-sse-multiple-streams': STREAMS,
      'dns-rebinding-protection': REBINDING,
    },
  },
  {
    suite: 'conformance-2026',
    revision: '2026-07-28',
    passes: {
      'tools-list': ['tools-list', 'tools-name-format', 'tools-list-deterministic-order', WIRE],
      'server-sse-multiple-streams': STREAMS,
      'dns-rebinding-protection': REBINDING,
      caching: [...prefixed('sep-2549', ['tools-list-caching-hints', 'ttl-non-negative', 'cache-scope-valid']), WIRE],
      'http-header-validation': [
        ...prefixed('sep-2243', [
          'server-reject-invalid-headers',
          'server-reject-error-code',
          'server-accepts-whitespace-header-value',
          'header-name-case-insensitive',
        ]),
        WIRE,
      ],
      'server-stateless': prefixed('sep-2575', [
        'request-meta-invalid-missing-meta',
        'request-meta-invalid-missing-protocol-version',
        'request-meta-invalid-missing-client-capabilities',
        'request-meta-client-info-optional',
        'server-implements-discover',
        'server-identifies-in-result-meta',
        'server-declares-prompts-in-discover',
        'discover-capabilities-match-handlers',
        'server-unsupported-version-error',
        'server-sends-subscription-ack',
        'server-tags-subscription-id',
        'server-honors-notification-filter',
        'http-server-meta-invalid-400',
        'http-server-unsupported-version-400',
        'http-server-header-mismatch-400',
        'http-server-method-not-found-404',
        'http-server-method-not-found-404-initialize',
        'http-server-method-not-found-404-ping',
        'http-server-method-not-found-404-logging-setlevel',
        'http-server-method-not-found-404-resources-subscribe',
        'http-server-method-not-found-404-resources-unsubscribe',
        'http-server-error-jsonrpc-id',
      ]),
    },
  },
];

/** By reason: the starts of `scenario/check` names. */
export const NOT_APPLICABLE: Record<string, string[]> = {
  'SiteBridge declares no prompts.': [
    'prompts-',
    'caching/sep-2549-prompts-list-caching-hints',
    'server-stateless/sep-2575-server-sends-prompts-list-changed-on-subscription',
  ],
  'SiteBridge declares no resources.': ['resources-', 'sep-2164-resource-not-found/', 'caching/sep-2549-resources-'],
  'SiteBridge declares neither completions nor logging.': ['completion-complete/', 'logging-set-level/'],
  "It calls a tool that only the suite's own example server has.": [
    'tools-call-',
    'json-schema-2020-12/',
    'server-sse-polling/',
    'server-stateless/sep-2575-server-rejects-undeclared-capability',
    'server-stateless/sep-2575-missing-capability-http-400',
    'server-stateless/sep-2575-http-server-no-independent-requests-on-stream',
    'server-stateless/sep-2575-server-no-log-without-loglevel',
  ],
  'SiteBridge never asks the AI app for input: only the side panel decides.': [
    'elicitation-',
    'input-required-result-',
  ],
  'No tool has a parameter that travels in a header.': ['http-custom-header-server-validation/'],
  'The tool list is fixed, so no change is declared or announced.': [
    'server-stateless/sep-2575-server-sends-tools-list-changed-on-subscription',
  ],
  'The tool list comes as plain JSON, which the protocol allows, so there is no stream to check.': [
    'server-sse-multiple-streams/server-sse-streams-functional',
  ],
};
