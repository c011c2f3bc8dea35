/* global report */
import '@angular/compiler';
import { Component } from '@angular/core';
import { FormsModule } from '@angular/forms';
import { bootstrapApplication } from '@angular/platform-browser';

class Order {
  state = { city: 'Oslo', day: '', size: 's', renders: 0 };

  print() {
    report(this.state);
  }
}

Component({
  selector: '#app',
  imports: [FormsModule],
  // Each render builds the fields anew, from the state alone.
  template: `
    @for (render of [state.renders]; track render) {
      <input aria-label="City" [(ngModel)]="state.city" />
      <input aria-label="Day" type="date" [(ngModel)]="state.day" />
      <select aria-label="Size" [(ngModel)]="state.size">
        <option ngValue="s">Small</option>
        <option ngValue="l">Large</option>
      </select>
    }
    <button (click)="state.renders = state.renders + 1">Render</button>
    <button (click)="print()">Print</button>
  `,
})(Order);

await bootstrapApplication(Order);
