import { bootstrapApplication } from '@angular/platform-browser';
import { provideUi } from '@sitebridge/ui';
import { Dashboard } from './dashboard';

bootstrapApplication(Dashboard, { providers: provideUi() }).catch(reportError);
