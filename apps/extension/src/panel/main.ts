import { bootstrapApplication } from '@angular/platform-browser';
import { provideUi } from '@sitebridge/ui';
import { Panel } from './panel';
import { keepWorkerAwake } from './wake-worker';

keepWorkerAwake();
bootstrapApplication(Panel, { providers: provideUi() }).catch(reportError);
