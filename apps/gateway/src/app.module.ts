import { Module, type DynamicModule } from '@nestjs/common';
import { DashboardModule } from './dashboard/dashboard.module';
import type { DataFolder } from './data-folder/data-folder';
import { HttpModule } from './http/http.module';
import { ManagedBrowserModule } from './managed-browser/managed-browser.module';
import { McpModule } from './mcp/mcp.module';
import type { GatewaySettings } from './runtime/gateway-runtime';
import { RuntimeModule } from './runtime/runtime.module';
import { SiteToolsModule } from './site-tools/site-tools.module';
import type { Database } from './storage/database';
import { StorageModule } from './storage/storage.module';

@Module({ imports: [HttpModule, McpModule, DashboardModule, ManagedBrowserModule, SiteToolsModule] })
export class AppModule {
  static forRoot(folder: DataFolder, database: Database, settings: GatewaySettings): DynamicModule {
    return { module: AppModule, imports: [RuntimeModule.forRoot(folder, settings), StorageModule.forRoot(database)] };
  }
}
