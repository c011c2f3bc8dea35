import { Module } from '@nestjs/common';
import { TemporaryFiles } from './temporary-files.service';
import { UploadsService } from './uploads.service';

@Module({ providers: [TemporaryFiles, UploadsService], exports: [TemporaryFiles, UploadsService] })
export class FilesModule {}
