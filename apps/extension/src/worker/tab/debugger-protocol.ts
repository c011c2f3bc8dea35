import type { ProtocolMapping } from 'devtools-protocol/types/protocol-mapping';

/** The debugger reaches every origin and cookie, so the worker keeps to these methods. */
export type Method =
  | 'Debugger.disable'
  | 'Debugger.enable'
  | 'Debugger.getScriptSource'
  | 'Debugger.removeBreakpoint'
  | 'Debugger.setAsyncCallStackDepth'
  | 'Debugger.setBreakpointOnFunctionCall'
  | 'Debugger.setBreakpointsActive'
  | 'Debugger.setSkipAllPauses'
  | 'Emulation.clearDeviceMetricsOverride'
  | 'Emulation.setDeviceMetricsOverride'
  | 'Emulation.setEmulatedMedia'
  | 'Emulation.setFocusEmulationEnabled'
  | 'Emulation.setLocaleOverride'
  | 'Emulation.setPageScaleFactor'
  | 'Emulation.setTimezoneOverride'
  | 'Emulation.setTouchEmulationEnabled'
  | 'Emulation.setUserAgentOverride'
  | 'Input.dispatchKeyEvent'
  | 'Input.dispatchMouseEvent'
  | 'Log.enable'
  | 'Network.configureDurableMessages'
  | 'Network.emulateNetworkConditions'
  | 'Network.enable'
  | 'Network.getCookies'
  | 'Network.getRequestPostData'
  | 'Network.getResponseBody'
  | 'Page.captureScreenshot'
  | 'Page.enable'
  | 'Page.getFrameTree'
  | 'Page.handleJavaScriptDialog'
  | 'Page.printToPDF'
  | 'Page.screencastFrameAck'
  | 'Page.startScreencast'
  | 'Page.stopScreencast'
  | 'Performance.enable'
  | 'Performance.getMetrics'
  | 'Runtime.callFunctionOn'
  | 'Runtime.disable'
  | 'Runtime.enable'
  | 'Runtime.evaluate'
  | 'Runtime.getIsolateId'
  | 'Runtime.releaseObjectGroup'
  | 'Runtime.runIfWaitingForDebugger'
  | 'Target.setAutoAttach'
  | 'Tracing.end'
  | 'Tracing.start';

export type ParamsOf<Name extends Method> = ProtocolMapping.Commands[Name]['paramsType'][0];
export type ResultOf<Name extends Method> = ProtocolMapping.Commands[Name]['returnType'];

/** A tab or, with `sessionId`, one of its workers or of its frames that has a process of its own. */
export interface Session {
  readonly tabId: number;
  readonly sessionId?: string;
}

export type DebuggerEvent = {
  [Name in keyof ProtocolMapping.Events]: {
    readonly session: Session;
    readonly method: Name;
    readonly params: ProtocolMapping.Events[Name][0];
  };
}[keyof ProtocolMapping.Events];
