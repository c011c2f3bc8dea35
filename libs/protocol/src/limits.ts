const SECOND = 1_000;
const MINUTE = 60 * SECOND;
const MIB = 1024 * 1024;

/** Every limit that a user can meet. */
export const LIMITS = {
  /** An HTTP body or a line on stdio. */
  bodyBytes: 4 * MIB,
  /** Room for the largest file, in base64. */
  relayMessageBytes: 32 * MIB,
  /** An upload, a download or a PDF; and all the uploads of one plan together. */
  fileBytes: 20 * MIB,
  imageBytes: 0.7 * MIB,
  nameChars: 80,
  urlChars: 8_192,
  originsPerSite: 20,
  targetChars: 500,
  valueChars: 200_000,
  stepsPerPlan: 50,
  typedChars: 2_000,
  waitMs: 20 * SECOND,
  columns: 50,
  defaultRows: 200,
  maxRows: 10_000,
  maxPages: 100,
  tabsPerSite: 20,
  tabIdleMs: 30 * MINUTE,
  defaultReadChars: 8_000,
  minReadChars: 200,
  maxReadChars: 500_000,
  /** Page text in an action's result. */
  receiptChars: 4_000,

  /** For each tab. Errors have a count of their own, so that other messages cannot push them out. */
  watchedRequests: 500,
  watchedErrors: 100,
  watchedMessages: 200,
  /** For all tabs together. Chrome gives an extension 10 MiB of session storage. */
  watchBytes: 4 * MIB,
  /** Chrome keeps a tab's response bodies, the latest first. */
  keptBodyBytes: 8 * MIB,
  keptBodiesBytes: 32 * MIB,
  sentBodyChars: 32_000,
  sourceLines: 400,
  /** For each of: the scripts behind errors, other scripts, and source maps. A character takes two bytes. */
  codeCacheBytes: 64 * MIB,
  sourceMapBytes: 32 * MIB,
  sourceMapMs: 5 * SECOND,
  codeSearchMs: 10 * SECOND,
  sampleMs: 10 * SECOND,
  minViewportSide: 100,
  maxViewportSide: 4_000,
  scriptChars: 20_000,

  toolsPerSite: 1_000,
  pinnedTools: 20,
  /** One site tool as JSON; its parameters or fields; the options of one parameter. */
  toolChars: 100_000,
  toolFields: 400,
  toolOptions: 200,
  /** Written under one card. */
  toolRows: 200,
  /** One answer to a site tool's request, or an API's description. */
  answerBytes: 16 * MIB,
  requestMs: 30 * SECOND,
  /** A read waits this long in all for a site that answers 429. */
  retryAfterMs: 20 * SECOND,
  /** The reading operations that are tried, to see whether a described API takes the browser's login. */
  trialRequests: 3,

  waitingCards: 10,
  cardMs: 2 * MINUTE,
  /** A card that asks the person to take over, for instance to sign in. */
  handoverMs: 10 * MINUTE,
  grantMs: 15 * MINUTE,
  maxAutopilotMs: 120 * MINUTE,
  reasonChars: 500,
  defaultApprovalWaitSeconds: 20,
  maxApprovalWaitSeconds: 40,
  maxStatusWaitSeconds: 20,
  /** AI apps commonly give up on a call after a minute. */
  callMs: 45 * SECOND,
  callsPerMinute: 6_000,
  openCallsPerConnection: 64,

  receiptsKept: 500,
  receiptMs: 30 * MINUTE,

  pairingCodeDigits: 8,
  pairingCodeMs: 5 * MINUTE,
  pairingTries: 5,
  /** Chrome stops a worker after 30 s without an application message. */
  heartbeatMs: 20 * SECOND,
} as const;
