import { Module } from '@nestjs/common';
import { JournalModule } from '../journal/journal.module';
import { RelayModule } from '../relay/relay.module';
import { ActionBook } from './action-book';
import { ActionTracker } from './action-tracker';
import { ApprovalsService } from './approvals.service';

@Module({
  imports: [RelayModule, JournalModule],
  providers: [ActionBook, ActionTracker, ApprovalsService],
  exports: [ActionBook, ApprovalsService],
})
export class ApprovalsModule {}
