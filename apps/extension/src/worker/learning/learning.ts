import { merge, type Observable } from 'rxjs';
import { offering$ } from './drafts';

export const learning$: Observable<unknown> = merge(offering$);
