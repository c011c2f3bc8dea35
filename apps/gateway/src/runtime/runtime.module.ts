import { Module, type DynamicModule } from '@nestjs/common';
import { DataFolder } from '../data-folder/data-folder';
import { Clock } from './clock';
import { GATEWAY_SETTINGS, GatewayRuntime, type GatewaySettings } from './gateway-runtime';

@Module({})
export class RuntimeModule {
  static forRoot(folder: DataFolder, settings: GatewaySettings): DynamicModule {
    return {
      module: RuntimeModule,
      global: true,
      providers: [
        { provide: DataFolder, useValue: folder },
        { provide: GATEWAY_SETTINGS, useValue: settings },
        GatewayRuntime,
        Clock,
      ],
      exports: [DataFolder, GatewayRuntime, Clock],
    };
  }
}
