<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="props" tilewidth="48" tileheight="48" tilecount="10" columns="5" objectalignment="bottom">
 <image source="props.png" width="240" height="96"/>
 <tile id="5">
  <properties>
   <property name="glow" type="color" value="#ff3c96e6"/>
  </properties>
 </tile>
 <tile id="6">
  <properties>
   <property name="glow" type="color" value="#ffc850c8"/>
  </properties>
 </tile>
 <tile id="7">
  <properties>
   <property name="glow" type="color" value="#ff3cbe8c"/>
  </properties>
 </tile>
</tileset>
