import { Module, type DynamicModule } from '@nestjs/common';
import { Catalog } from './catalog';
import { Database } from './database';
import { ToolStore } from './tool-store';

@Module({})
export class StorageModule {
  static forRoot(database: Database): DynamicModule {
    return {
      module: StorageModule,
      global: true,
      providers: [{ provide: Database, useFactory: () => database }, Catalog, ToolStore],
      exports: [Database, Catalog, ToolStore],
    };
  }
}
