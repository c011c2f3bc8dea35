import { refuse, type DevtoolsStep, type Refusal } from '@sitebridge/protocol';
import { isOn } from '../state/scope';
import type { Prepared, Stage } from '../steps/prepared';
import { prepareCoverage } from './coverage';
import { prepareEmulate } from './emulate';
import { prepareCodeSearch } from './code/search';
import { prepareSource } from './code/source';
import { prepareErrors } from './errors';
import { prepareEval } from './evaluate';
import { prepareHints } from './hints';
import { prepareMetrics } from './metrics';
import { prepareRequestDetail } from './request-detail';
import { prepareClearing, prepareRequests } from './requests';

const OFF = refuse(
  'access_denied',
  'The developer tools are off for this site. Only the person can switch "Developer tools" on, in the side panel.',
);

/** The gateway lists these tools only while they are on, but it is the extension that decides. */
export function prepareDevtools(step: DevtoolsStep, stage: Stage): Prepared | Refusal | Promise<Prepared | Refusal> {
  if (!isOn(stage.scope.siteId, 'devtools')) return OFF;
  switch (step.do) {
    case 'errors':
      return prepareErrors(step, stage);
    case 'source':
      return prepareSource(step, stage);
    case 'search_code':
      return prepareCodeSearch(step, stage);
    case 'requests':
      return prepareRequests(step, stage);
    case 'request':
      return prepareRequestDetail(step, stage);
    case 'clear_requests':
      return prepareClearing(stage);
    case 'coverage':
      return prepareCoverage(step, stage);
    case 'metrics':
      return prepareMetrics(stage);
    case 'hints':
      return prepareHints(stage);
    case 'emulate':
      return prepareEmulate(step, stage);
    case 'eval':
      return prepareEval(step, stage);
  }
}
