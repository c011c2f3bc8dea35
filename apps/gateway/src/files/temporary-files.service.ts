import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { LIMITS, type ActionUpdate } from '@sitebridge/protocol';
import { DataFolder } from '../data-folder/data-folder';
import { Clock } from '../runtime/clock';

/** AI apps take only text and pictures in a reply, so a PDF is handed over as a file that lasts as long as a receipt. */
@Injectable()
export class TemporaryFiles implements OnModuleDestroy {
  private readonly folder: string;

  constructor(
    data: DataFolder,
    private readonly clock: Clock,
  ) {
    this.folder = data.file('temporary');
    // Whatever a killed gateway left.
    this.onModuleDestroy();
  }

  /** Saves an update's PDF, if it has one, and gives the note that says where. */
  save({ ticket, receipt }: ActionUpdate): string[] {
    if (receipt?.file?.type !== 'application/pdf') return [];
    const path = join(this.folder, `${encodeURIComponent(ticket.id)}.pdf`);
    const bytes = Buffer.from(receipt.file.base64, 'base64');
    mkdirSync(this.folder, { recursive: true, mode: 0o700 });
    writeFileSync(path, bytes, { mode: 0o600 });
    this.clock.after(LIMITS.receiptMs).subscribe(() => rmSync(path, { force: true }));
    return [`PDF of ${bytes.length} bytes, kept for ${LIMITS.receiptMs / 60_000} minutes: ${path}`];
  }

  onModuleDestroy(): void {
    rmSync(this.folder, { recursive: true, force: true });
  }
}
