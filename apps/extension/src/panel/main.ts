import { bootstrapApplication } from '@angular/platform-browser';
import { provideUi } from '@sitebridge/ui';
import { Panel } from './panel';

bootstrapApplication(Panel, { providers: provideUi() }).catch(reportError);
