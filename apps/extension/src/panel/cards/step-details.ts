import { ChangeDetectionStrategy, Component, input } from '@angular/core';
import { Notice, PlainText } from '@sitebridge/ui';
import type { CardStep } from '../../shared/stored';
import { FormFields } from './form-fields';
import { ValueBox } from './value-box';

@Component({
  selector: 'sb-step-details',
  imports: [FormFields, Notice, PlainText, ValueBox],
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: { class: 'stack' },
  template: `
    @let step = this.step();
    <h2>
      <bdi [sbText]="step.verb"></bdi>
      @if (step.target; as target) {
        &ngsp;<bdi [sbText]="target"></bdi>
      }
    </h2>
    @if (step.unseen) {
      <sb-notice>Not on the page yet. This is the AI app's name for it.</sb-notice>
    }
    <dl class="facts">
      @if (step.section; as section) {
        <dt>Under</dt>
        <dd><bdi [sbText]="section"></bdi></dd>
      }
      @if (step.row && step.row !== step.section) {
        <dt>In row</dt>
        <dd><bdi [sbText]="step.row"></bdi></dd>
      }
      @if (step.from !== undefined) {
        <dt>Now</dt>
        <dd><sb-value-box [value]="step.from" /></dd>
      }
      @if (step.to !== undefined) {
        <dt>New</dt>
        <dd><sb-value-box [value]="step.to" [changed]="true" /></dd>
      }
      @if (step.destination; as destination) {
        <dt>Goes to</dt>
        <dd><sb-value-box [value]="destination" /></dd>
      }
    </dl>
    @if (step.fields?.length) {
      <sb-form-fields [fields]="step.fields ?? []" />
    }
    @if (step.warning; as warning) {
      <sb-notice tone="warn"><bdi [sbText]="warning"></bdi></sb-notice>
    }
  `,
  styles: `
    :host {
      gap: 8px;
    }
  `,
})
export class StepDetails {
  readonly step = input.required<CardStep>();
}
