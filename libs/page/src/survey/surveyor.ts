import { WITHHELD } from '@sitebridge/policy';
import { disproved } from './assumptions';
import { placeControls } from './context';
import { labelledSecrets } from './labelled-secrets';
import { relooking } from './look';
import { forgetMemos } from './memo';
import { nameControls, shortenUnseen, tidy } from './names';
import { pageNews } from './page-knowledge';
import type { Control, Run, Survey } from './parts';
import { Refs } from './refs';
import { revisionFor } from './revision';
import { hintsAtSecret, Secrets } from './secrets';
import { Stirrings } from './stirrings';
import { walk, type WalkOptions } from './walk';

/**
 * Makes a document's surveys. What leaves here is redacted, so no search, view or card can see a secret.
 * Each survey takes over the unchanged blocks of the one before, and is good only until the next.
 */
export class Surveyor {
  readonly secrets = new Secrets();
  readonly refs = new Refs();
  readonly #stirrings = new Stirrings(() => this.#letGo());
  #last: Survey | undefined;
  /** The edition of the secrets with which the last survey was redacted. */
  #edition = 0;
  #placed: Survey | undefined;

  constructor(private readonly shadowRootOf: WalkOptions['shadowRootOf']) {}

  /** The page as it is drawn now. */
  survey({ markup }: Pick<WalkOptions, 'markup'> = {}): Survey {
    if (!markup) return this.#place(this.#current(true));
    // The walk takes the place of the last one as the source of blocks and fields.
    this.#stirrings.stop();
    this.#hearPage();
    return this.#place(this.#refine(walk({ markup, shadowRootOf: this.shadowRootOf })));
  }

  /** For finding a control. Nothing is missing from it, but it may hold text that a style has only just hidden. */
  glance(): Survey {
    return this.#place(this.#current(false));
  }

  /** A glance that gives no refs, and leaves them alone: it may see the page while that is masked. */
  anonymous(): Survey {
    return this.#current(false);
  }

  #letGo(): void {
    this.#last = this.#placed = undefined;
    this.secrets.forgetFields();
    forgetMemos();
  }

  #hearPage(): void {
    for (const element of pageNews()) this.#stirrings.noteChange(element);
  }

  #current(thorough: boolean): Survey {
    this.#hearPage();
    const stirred = this.#stirrings.take();
    const last = stirred && this.#last;
    if (last) for (const element of disproved(last, relooking(), thorough)) stirred.changed.add(element);
    const revision = last && revisionFor(last, stirred);
    // A walk that throws has spoilt the last survey.
    this.#last = undefined;
    const survey = last && !revision ? last : walk({ shadowRootOf: this.shadowRootOf }, revision);
    if (survey === last) this.secrets.learnValues();
    if (survey !== last || this.#edition !== this.secrets.edition) {
      this.#refine(survey);
      [this.#edition, this.#placed] = [this.secrets.edition, undefined];
    }
    this.#stirrings.follow(survey.shadowRoots);
    return (this.#last = survey);
  }

  #refine(survey: Survey): Survey {
    for (const part of survey.parts) {
      if (part.kind === 'run') part.text = part.source;
      if (part.kind === 'run' || part.kind === 'control') part.nodes = part.sourceNodes;
    }
    for (const scope of survey.scopes) scope.text = undefined;
    nameControls(survey);
    const labelled = labelledSecrets(survey.parts);
    for (const part of labelled)
      if (part.kind === 'control' && part.role === 'textbox') this.secrets.mark(part.element);
    this.secrets.learn(survey);
    for (const part of survey.parts) {
      if (part.kind === 'run') this.#redactRun(part, labelled.has(part));
      else if (part.kind === 'control')
        this.#redactControl(part, labelled.has(part) && part.role !== 'textbox', survey);
    }
    return survey;
  }

  #place(survey: Survey): Survey {
    if (survey === this.#placed) return survey;
    placeControls(survey);
    this.refs.assign(survey);
    return (this.#placed = survey);
  }

  #redactRun(run: Run, isSecret: boolean): void {
    const { text } = run;
    run.text = isSecret ? WITHHELD : this.secrets.text(text);
    run.redacted = run.text !== text;
  }

  #redactControl(control: Control, isSecret: boolean, survey: Survey): void {
    const isHint = control.secret && control.name === tidy(control.element.getAttribute('placeholder') ?? '');
    const name =
      isSecret || (isHint && hintsAtSecret(control, control.name)) ? WITHHELD : this.secrets.text(control.name);
    const shown = control.shown && this.secrets.text(control.shown);
    control.redacted = name !== control.name || shown !== control.shown;
    control.name = shortenUnseen(name, control, survey);
    control.shown = shown;
  }
}
