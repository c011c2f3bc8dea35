import { merge, type Observable } from 'rxjs';
import { describing$ } from './descriptions';
import { offering$ } from './drafts';
import { savingLessons$ } from './lessons';
import { askingToProbe$ } from './nothing-found';
import { pageLearning$ } from './pages';
import { learningTraffic$ } from './traffic';

export const learning$: Observable<unknown> = merge(
  offering$,
  savingLessons$,
  learningTraffic$,
  pageLearning$,
  describing$,
  askingToProbe$,
);
