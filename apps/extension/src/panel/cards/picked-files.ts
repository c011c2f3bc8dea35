import { computed, signal, type Signal } from '@angular/core';
import { LIMITS, refuse, type FileContent, type Refusal } from '@sitebridge/protocol';
import type { CardStep } from '../../shared/stored';

function mebibytes(bytes: number): string {
  // Rounded up, so that a size just over the limit does not read as the limit.
  return `${Math.ceil((bytes / 2 ** 20) * 10) / 10} MiB`;
}

function contentOf(file: File): Promise<FileContent> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onerror = (): void => reject(new Error(file.name));
    reader.onload = (): void => {
      const url = reader.result as string;
      resolve({ name: file.name, type: file.type, base64: file.size ? url.slice(url.lastIndexOf(',') + 1) : '' });
    };
    reader.readAsDataURL(file);
  });
}

/** The files that the person has picked on one card. */
export class PickedFiles {
  private readonly byStep = signal<Readonly<Record<number, File | undefined>>>({});
  /** One place for each step that needs a file, in order. */
  private readonly wanted = computed(() =>
    this.steps().flatMap(({ picksFile }, index) => (picksFile ? [this.byStep()[index]] : [])),
  );

  readonly missing = computed(() => this.wanted().includes(undefined));
  readonly excess = computed((): Refusal | null => {
    const bytes = this.wanted().reduce((sum, file) => sum + (file?.size ?? 0), 0);
    if (bytes <= LIMITS.fileBytes) return null;
    const sizes = `${mebibytes(bytes)} is too much: one card can upload ${mebibytes(LIMITS.fileBytes)} in all.`;
    return refuse('too_large', `${sizes} Pick something smaller.`);
  });

  constructor(private readonly steps: Signal<readonly CardStep[]>) {}

  pick(step: number, file: File | undefined): void {
    this.byStep.update((files) => ({ ...files, [step]: file }));
  }

  read(): Promise<FileContent[] | Refusal> {
    return Promise.all(this.wanted().flatMap((file) => (file ? contentOf(file) : []))).catch((error: Error) =>
      refuse('invalid_input', `${error.message} could not be read. If it was moved or changed, pick it again.`),
    );
  }
}
